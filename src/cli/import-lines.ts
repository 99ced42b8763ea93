import { relative } from 'node:path';
import { NO_COMMON_FOLDER } from '../library/files/base-folder.js';
import type { FileSelection } from '../library/files/source-file.js';
import {
  DISK_FULL,
  FILLED_IN_WARNING,
  notesOn,
  RERATED_WARNING,
  type reportOf,
  type SentFile,
} from '../library/importing/import-report.js';
import type { ImportCountsDto, ImportStorageDto } from '../library/importing/import.dto.js';
import type { SessionChoice } from '../library/importing/plan/splits.js';
import { groupBy } from '../platform/collections/group-by.js';
import { formatCount } from '../platform/text/format-count.js';
import { paint, printable } from './terminal.js';

type Report = ReturnType<typeof reportOf> & { remaining: number };
type ReportOptions = SessionChoice & { dryRun?: boolean };

const FILES_SHOWN_PER_SESSION = 12;
const VIDEOS_SHOWN = 3;
export const LINK_WARNING =
  'A linked file is the recorded picture: editing it in place loses that. Moving or deleting it is safe.';

function shownPath(path: string, base: string): string {
  return printable(base === NO_COMMON_FOLDER ? path : relative(base, path) || path);
}

function failureLine({ name, reason = '' }: SentFile, base: string): string {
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

/** What a watch says of one file. */
export function arrivalLines(file: SentFile, base: string): string[] {
  const { name, status, sessionId = '', index = '', reason = '', warnings, restored } = file;
  const isUpdated = [FILLED_IN_WARNING, RERATED_WARNING].some((text) => warnings.includes(text));
  if (status === 'duplicate' && !restored && !isUpdated) return [];
  if (status === 'failed') return [failureLine(file, base)];
  if (status === 'skipped') return [`skipped ${shownPath(name, base)}: ${printable(reason)}`];
  const notes = restored ? ['Its missing or damaged image was put back.'] : warnings;
  return [
    `${paint('bold', sessionId)} ${paint('yellow', `#${index}`)}  ${shownPath(name, base)}`,
    ...notes.map((note) => `    ${paint('dim', note)}`),
  ];
}

export function reportLines(
  { files, counts, storage, erased, remaining }: Report,
  { videos, others, thumbnails }: FileSelection,
  options: ReportOptions,
): string[] {
  const { base, dryRun = false } = options;
  const withStatus = (...wanted: string[]): SentFile[] =>
    files.filter(({ status }) => wanted.includes(status));
  const failures = withStatus('failed').filter(({ reason }) => reason !== DISK_FULL);
  const sessions = groupBy(withStatus('imported', 'duplicate'), ({ sessionId = '' }) => sessionId);
  return [
    ...notesOn(files, (file) => file.warnings).flatMap((note) => [
      `${paint('yellow', 'warning')} ${printable(note.text)}`,
      namesLine(note.files, note.count, base),
    ]),
    ...notesOn(withStatus('skipped'), ({ reason = '' }) => [reason]).flatMap((note) => [
      `skipped ${formatCount(note.count, 'file')}: ${printable(note.text)}`,
      namesLine(note.files, note.count, base),
    ]),
    ...failures.map((file) => failureLine(file, base)),
    ...counted(
      counts.failed - failures.length,
      'file',
      `${paint('red', 'failed')}  {}: ${DISK_FULL}`,
    ),
    ...[...sessions].flatMap(([id, own]) => sessionLines(id, own, options)),
    `${dryRun ? 'Dry run: ' : ''}${countsLine(counts, dryRun)}.`,
    ...storageLines(storage, dryRun),
    ...counted(erased, 'erased file', 'Passed over {}; add --erased to take them again.'),
    ...(videos.length > 0 ? [videosLine(videos, base)] : []),
    ...counted(others, 'file', 'Passed over {} of other kinds.'),
    ...counted(thumbnails, 'thumbnail', 'Passed over {} that generators keep.'),
    ...counted(remaining, 'file', 'Interrupted with {} to go; run it again to go on.'),
  ];
}

/** The sentence with the count in place of `{}`, unless there are none. */
function counted(count: number, noun: string, sentence: string): string[] {
  return count > 0 ? [sentence.replace('{}', formatCount(count, noun))] : [];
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

function storageLines({ restored, ...methods }: ImportStorageDto, dryRun: boolean): string[] {
  const stored = Object.entries(methods)
    .filter(([, count]) => count > 0)
    .map(([method, count]) => `${count.toLocaleString('en')} ${method}`);
  return [
    ...(stored.length > 0 ? [`Images: ${stored.join(', ')}.`] : []),
    ...(methods.linked > 0 ? [`${paint('yellow', 'warning')} ${LINK_WARNING}`] : []),
    ...counted(restored, 'missing or damaged image', dryRun ? '{} to put back.' : '{} put back.'),
  ];
}
