import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { DiskFile } from '../library/files/disk-file.js';
import type { ImportFile } from '../library/files/source-file.js';
import type { Importer } from '../library/importing/client/importer.js';
import type { ImportQuery } from '../library/importing/import.dto.js';
import { type SessionChoice, SPLITS } from '../library/importing/plan/splits.js';
import { SESSION_ID } from '../sessions/session-id.js';
import type { Service } from './api.js';
import { type ClientCommand, command, INTERRUPTED } from './command.js';

export const LINK = [
  '--link',
  'hard-link files instead of copying them; editing one in place then loses the recorded picture',
] as const;

export interface ImportFlags extends Omit<SessionChoice, 'base'>, ImportQuery {
  recheck?: boolean;
  json?: boolean;
}

/** A command that chooses the sessions of a folder's files. */
export function sortingCommand(name: string, description: string): ClientCommand {
  return command(name, description)
    .option(
      '-s, --session <id>',
      "the session (default: as last time, or else the folder's name); with --split, the start of each id",
      (text) => {
        if (SESSION_ID.pattern.test(text)) return text;
        throw new InvalidArgumentError(`An id is ${SESSION_ID.words}.`);
      },
    )
    .choice('--split <by>', 'make a session for each; auto tells pieces of work apart', SPLITS);
}

/** The first Ctrl-C lets the request in flight finish; a second ends the process at once. */
export async function openImporter(
  { connection, settings }: Service,
  base: string,
  flags: ImportFlags & { isWholeFolder: boolean },
  files?: ImportFile<DiskFile>[],
): Promise<Importer> {
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      if (interruption.signal.aborted) process.exit(INTERRUPTED);
      interruption.abort();
    });
  }
  const { Importer } = await import('../library/importing/client/importer.js');
  const { default: envPaths } = await import('env-paths');
  // A client of a remote service has no data folder, and is not given one only for a cache.
  const home = settings.serviceUrl
    ? envPaths('pentimento', { suffix: '' }).cache
    : settings.dataDir;
  const cacheFolder = join(home, 'import-cache');
  const options = { ...flags, base, cacheFolder, signal: interruption.signal };
  const importer = await Importer.open(connection, options, files);
  const { split, session } = importer.options;
  if (split !== flags.split || session !== flags.session) {
    const words = [split && `--split ${split}`, session && `--session ${session}`];
    console.error(`Sorting this folder as before: ${words.filter(Boolean).join(' ')}`);
  }
  return importer;
}
