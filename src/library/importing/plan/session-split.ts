import { hash } from 'node:crypto';
import { basename, dirname, parse } from 'node:path';
import { groupBy } from '../../../platform/collections/group-by.js';
import { LIMITS } from '../../../platform/limits.js';
import { SESSION_ID } from '../../../sessions/session-id.js';
import { pathBelow } from '../../files/base-folder.js';
import type { ImportFile } from '../../files/source-file.js';
import type { ImportClient } from '../client/import-client.js';
import type { Dated, Destination, Splitter } from './plan-import.js';
import type { SessionChoice, Split } from './splits.js';

type ChoiceByName = SessionChoice & { split?: Exclude<Split, 'auto'> };

/** One session for all files, or one for each piece of work, folder, prefix or day. */
export async function splitterFor<File extends ImportFile>(
  { split, ...choice }: SessionChoice,
  library: ImportClient,
): Promise<Splitter<File>> {
  // Grouping loads word lists and sharp, which no other import should wait for.
  if (split === 'auto') return new (await import('./auto-split.js')).AutoSplit(library, choice);
  const nameOf = (file: Dated): string => sessionNameOf(file, { ...choice, split });
  return {
    split: (files) =>
      [...groupBy(files, nameOf)].map(([name, own]) => ({
        ...namedSession(sessionIdOf(name), name),
        files: own,
      })),
    sessionOf: (file) => sessionIdOf(nameOf(file)),
  };
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** The name of the session that a file belongs in. */
export function sessionNameOf(file: Dated, { session, split, base }: ChoiceByName): string {
  if (!split) return session ?? folderName(base, base);
  const { name } = file.image;
  const own = {
    folder: () => folderName(dirname(name), base),
    prefix: () => prefixOf(name) || folderName(dirname(name), base),
    day: () => dayOf(file.timestamp),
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
  return `${words.join('-').slice(0, 100)}-${hash('sha256', name.normalize()).slice(0, 8)}`;
}

/** `Grey heron` gets the id `grey-heron`, which is easy to type. */
export function workSession(title: string, prefix?: string): Destination {
  const plain = title.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
  const words = [prefix ?? [], plain.toLowerCase().split(' ')].flat();
  const name = title.replace(/^./u, (first) => first.toUpperCase());
  return namedSession(sessionIdOf(words.join('-')), name);
}

export function dayOf(time: Date): string {
  return time.toLocaleDateString('sv-SE');
}

function namedSession(sessionId: string, name: string): Destination {
  if (name === sessionId) return { sessionId };
  return { sessionId, sessionName: name.slice(0, LIMITS.nameCharacters).toWellFormed() };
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
