import { createHash } from 'node:crypto';
import { basename, dirname, parse } from 'node:path';
import { LIMITS } from '../../common/limits.js';
import type { Dated } from '../../recording/files/generation-order.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { pathBelow } from './base-folder.js';

export interface SessionChoice {
  /** The one session or, with `split`, the start of each one's id. */
  session?: string;
  split?: 'folder' | 'prefix' | 'day';
  /** The folder that holds everything that is imported. */
  base: string;
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** The name of the session that a file belongs in. */
export function sessionNameOf(file: Dated, { session, split, base }: SessionChoice): string {
  if (!split) return session ?? folderName(base, base);
  const { name } = file.image;
  const own = {
    folder: () => folderName(dirname(name), base),
    prefix: () => prefixOf(name) || folderName(dirname(name), base),
    day: () => file.timestamp.toLocaleDateString('sv-SE'),
  }[split]();
  return (session === undefined ? own : `${session}-${own}`).normalize();
}

/** A name that is no valid id gets a hash, which keeps `a b` apart from `a-b` on every run. */
export function sessionIdOf(name: string): string {
  if (SESSION_ID.pattern.test(name)) return name;
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[A-Za-z0-9]+/g) ?? ['session'];
  const hash = createHash('sha256').update(name.normalize()).digest('hex');
  return `${words.join('-').slice(0, 100)}-${hash.slice(0, 8)}`;
}

export function storableSessionName(name: string): string {
  return name.slice(0, LIMITS.nameCharacters).toWellFormed();
}

function folderName(folder: string, base: string): string {
  const top = basename(base) || 'root';
  const steps = pathBelow(base, folder).split('/').filter(Boolean);
  // `out/out` must not get the name that the files in `out` itself have.
  return (steps.length === 0 || steps[0] === top ? [top, ...steps] : steps).join('/').normalize();
}

/** What stands before the counter: `castle` of `castle_00012_.png`, `castle (2).png`, `castle-v2.png`. */
function prefixOf(path: string): string {
  // InvokeAI and Midjourney put a UUID where others count.
  const name = parse(path).name.replace(UUID, ' 000');
  const counter =
    /(^|[\s._-]+)\d{3,}(?=$|[\s._-])/.exec(name) ??
    /(?:[\s._-]+v|[\s._(-]*)\d+(?:\.\d+)?[)_]?$/i.exec(name);
  return name.slice(0, counter?.index);
}
