import { relative } from 'node:path';
import { NO_COMMON_FOLDER } from '../library/files/base-folder.js';
import {
  countsOf,
  DISK_FULL,
  notesOn,
  type SentFile,
  skippedOf,
  storageOf,
} from '../library/importing/import-report.js';
import type { ImportCountsDto } from '../library/importing/import.dto.js';
import { groupBy } from '../platform/collections/group-by.js';
import { formatCount } from '../platform/text/format-count.js';
import type { ImportFlags } from './importing.js';
import { paint, printable } from './terminal.js';

type ReportOptions = ImportFlags & { base: string };

const FILES_SHOWN_PER_SESSION = 12;
const VIDEOS_SHOWN = 3;
export const LINK_WARNING =
  'A linked file is the recorded picture: editing it in place loses that. Moving or deleting it is safe.';

export function shownPath(path: string, base: string): string {
  return printable(base === NO_COMMON_FOLDER ? path : relative(base, path) || path);
}

export function failureLine({ name, reason = '' }: SentFile, base: string): string {
  return `${paint('red', 'failed')}  ${shownPath(name, base)}: ${printable(reason)}`;
}

export function videosLine(names: string[], base: string): string {
  const shown = namesLine(names.slice(0, VIDEOS_SHOWN), names.length, base).trim();
  return `Skipped ${formatCount(names.length, 'video')}, as only pictures are imported: ${shown}`;
}

export function countsLine(counts: ImportCountsDto, dryRun = false): string {
  const imported = `${counts.imported.toLocaleString('en')} ${dryRun ? 'to import' : 'imported'}`;
  return `${imported}, ${formatCount(counts.duplicate, 'duplicate')}, ${counts.failed} failed`;
}

export function reportLines(files: SentFile[], options: ReportOptions): string[] {
  const { base, dryRun = false } = options;
  const warnings = notesOn(files, (file) => file.warnings).flatMap((note) => [
    `${paint('yellow', 'warning')} ${printable(note.text)}`,
    namesLine(note.files, note.count, base),
  ]);
  const failures = files.filter(
    ({ status, reason }) => status === 'failed' && reason !== DISK_FULL,
  );
  const unfitted = files.filter(({ reason }) => reason === DISK_FULL).length;
  const taken = files.filter(({ status }) => status !== 'failed' && status !== 'skipped');
  const sessions = groupBy(taken, ({ sessionId = '' }) => sessionId);
  return [
    ...warnings,
    ...notesOn(skippedOf(files), ({ reason = '' }) => [reason]).flatMap((note) => [
      `skipped ${formatCount(note.count, 'file')}: ${printable(note.text)}`,
      namesLine(note.files, note.count, base),
    ]),
    ...failures.map((file) => failureLine(file, base)),
    ...(unfitted > 0
      ? [`${paint('red', 'failed')}  ${formatCount(unfitted, 'file')}: ${DISK_FULL}`]
      : []),
    ...[...sessions].flatMap(([id, own]) => sessionLines(id, own, options)),
    `${dryRun ? 'Dry run: ' : ''}${countsLine(countsOf(files), dryRun)}.`,
    ...storageLines(files, dryRun),
  ];
}

function sessionLines(id: string, files: SentFile[], options: ReportOptions): string[] {
  const added = files.filter(({ status }) => status === 'imported');
  const name = added.find(({ sessionName }) => sessionName)?.sessionName;
  const session = `session ${paint('bold', id)}${name ? ` "${printable(name)}"` : ''}`;
  if (added.length === 0) return [`${session}: nothing new`];

  const line = `${session}: ${formatCount(added.length, 'new iteration')}`;
  if (!options.dryRun) {
    const ends = new Set([added.at(0), added.at(-1)].map((file) => `#${file?.index ?? ''}`));
    return [`${line} (${[...ends].join(' to ')})`];
  }
  const names = added.slice(0, FILES_SHOWN_PER_SESSION).map((file) => file.name);
  return options.split ? [line, namesLine(names, added.length, options.base)] : [line];
}

function namesLine(names: string[], count: number, base: string): string {
  const more = count > names.length ? ` and ${count - names.length} more` : '';
  return `        ${names.map((name) => shownPath(name, base)).join(', ')}${more}`;
}

function storageLines(files: SentFile[], dryRun: boolean): string[] {
  const { restored, ...methods } = storageOf(files);
  const stored = Object.entries(methods)
    .filter(([, count]) => count > 0)
    .map(([method, count]) => `${count.toLocaleString('en')} ${method}`);
  const putBack = `${formatCount(restored, 'missing or damaged image')} ${dryRun ? 'to ' : ''}put back.`;
  return [
    ...(stored.length > 0 ? [`Images: ${stored.join(', ')}.`] : []),
    ...(methods.linked > 0 ? [`${paint('yellow', 'warning')} ${LINK_WARNING}`] : []),
    ...(restored > 0 ? [putBack] : []),
  ];
}
