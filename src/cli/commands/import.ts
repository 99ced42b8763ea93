import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { baseFolderOf } from '../../library/files/base-folder.js';
import type { DiskFile } from '../../library/files/disk-file.js';
import type { ImportFile } from '../../library/files/source-file.js';
import type { Importer } from '../../library/importing/client/importer.js';
import { countsOf, reportOf } from '../../library/importing/import-report.js';
import type { ImportQuery } from '../../library/importing/import.dto.js';
import { type SessionChoice, SPLITS } from '../../library/importing/plan/splits.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import type { Service } from '../api.js';
import { type ClientCommand, command, INTERRUPTED, invalid, type Reply } from '../command.js';
import {
  arrivalLines,
  countsLine,
  LINK_WARNING,
  reportLines,
  videosLine,
} from '../import-lines.js';
import { printable, printableJson, progressBar, showStatus } from '../terminal.js';

const LINK = [
  '--link',
  'hard-link files instead of copying them; editing one in place then loses the recorded picture',
] as const;

export interface ImportFlags extends Omit<SessionChoice, 'base'>, ImportQuery {
  recheck?: boolean;
  json?: boolean;
}

export const importCommands = [
  sortingCommand(
    'import',
    'import images with their prompts and settings, in the order they were made',
  )
    .argument('<paths...>', 'files, or folders to read with their subfolders')
    .option(...LINK)
    .option('--dry-run', 'say what would be imported, and store nothing')
    .option('--recheck', 'compare unchanged files with their stored images too')
    .option('--erased', 'add the files whose iterations were erased again')
    .replies(importPaths, 'print the report as JSON'),
  sortingCommand('watch', 'import a folder, then each new image as it is finished')
    .argument('<folder>', "the generator's output folder")
    .option(...LINK)
    .replies(watch, 'print a line of JSON for each file'),
];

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

async function importPaths(service: Service, given: string[], flags: ImportFlags): Promise<Reply> {
  const { findFiles } = await import('../../library/files/find-files.js');
  const paths = given.map(absolutePath);
  const base = await baseFolderOf(paths);
  const found = await findFiles(paths);
  const { files, failures, videos } = found;
  if (files.length + failures.length === 0) {
    if (videos.length > 0) console.error(videosLine(videos, base));
    throw invalid(`There is no PNG, JPEG, WebP, AVIF or GIF file in ${given.join(', ')}.`);
  }

  const { dryRun = false } = flags;
  const isWholeFolder = paths.includes(base);
  const importer = await openImporter(service, base, { ...flags, isWholeFolder }, files);
  const { unchanged, rest } = await importer.findUnchanged(files);
  const showProgress = (done: number, activity = 'Reading  '): void => {
    showStatus(`${activity} ${progressBar(done / rest.length)} ${done}/${rest.length}`);
  };
  const sent = [...unchanged];
  try {
    for await (const some of importer.import(rest, showProgress)) {
      for (const file of some) sent.push(file);
      showProgress(sent.length - unchanged.length, dryRun ? 'Checking ' : 'Importing');
    }
  } catch (error) {
    showStatus('');
    if (sent.length > 0) console.error(`Stopped after ${countsLine(countsOf(sent), dryRun)}.`);
    throw error;
  }
  await importer.saveCache();
  showStatus('');

  const remaining = Math.max(0, files.length - sent.length);
  const data = { dryRun, remaining, ...reportOf(found, sent) };
  process.exitCode = remaining > 0 ? INTERRUPTED : Number(data.counts.failed > 0);
  return { data, lines: reportLines(data, found, importer.options) };
}

async function watch(service: Service, folder: string, flags: ImportFlags): Promise<undefined> {
  const base = absolutePath(folder);
  if (!(await stat(base).catch(() => undefined))?.isDirectory()) {
    throw invalid(`There is no folder '${base}' to watch.`);
  }
  const { watchFolder } = await import('../../library/importing/watch/watch-folder.js');
  const importer = await openImporter(service, base, { ...flags, isWholeFolder: true });
  console.error(printable(`Watching ${base}; press Ctrl-C to stop.`));
  if (flags.link) console.error(LINK_WARNING);

  const counts = { imported: 0, duplicate: 0, failed: 0, skipped: 0 };
  for await (const { files = [], videos = [], outage } of watchFolder(importer)) {
    if (outage) console.error(printable(`${outage} Still trying.`));
    if (videos.length > 0) console.error(videosLine(videos, base));
    counts.skipped += videos.length;
    for (const file of files) {
      counts[file.status]++;
      const lines = flags.json ? [printableJson(file)] : arrivalLines(file, base);
      for (const line of lines) console.log(line);
    }
  }
  const skipped = counts.skipped > 0 ? `, ${counts.skipped} skipped` : '';
  console.error(`\n${countsLine(counts)}${skipped}.`);
}

/** The first Ctrl-C lets the request in flight finish; a second ends the process at once. */
async function openImporter(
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
  const { Importer } = await import('../../library/importing/client/importer.js');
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
