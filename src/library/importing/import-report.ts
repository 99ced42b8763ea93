import { groupBy } from '../../platform/collections/group-by.js';
import { failureOf, type FileFailure, type FileSelection } from '../files/source-file.js';
import type {
  ImportCountsDto,
  ImportedFileDto,
  ImportNoteDto,
  ImportReportDto,
  ImportStorageDto,
  ImportSummaryDto,
} from './import.dto.js';

export const IMPORTING = {
  kind: 'import',
  summary: 'Imported {iterations} into {sessions}',
} as const;

export const ERASED_WARNING =
  'Its iteration was erased. To bring it back, look in the trash, or import with --erased (erased=true).';
export const MOVED_WARNING = 'Its iteration was moved to another session.';
export const FILLED_IN_WARNING = 'Its sidecar came after it, and was read into the iteration.';
export const RERATED_WARNING = "Its rating has changed, and is now the iteration's.";
export const DISK_FULL = 'The disk is full; free some space, and import again.';

const MAX_NOTES = 10;
const FILES_A_NOTE = 3;

/** What became of a file that a command sent, and in which session. */
export interface SentFile extends ImportedFileDto {
  sessionId?: string;
  /** The name that this import gives the session, if that is not its id. */
  sessionName?: string;
}

/** Nothing is wrong with the file, but it does not belong in a session. */
export class SkippedFileError extends Error {}

export function leftOut(name: string, error: unknown): ImportedFileDto {
  const status = error instanceof SkippedFileError ? 'skipped' : 'failed';
  return { ...failureOf(name, error), status, warnings: [] };
}

/** A dry run stores nothing, so the session cannot tell it which files repeat an earlier batch. */
export function createRepeatMarker(
  dryRun = false,
): (batch: ImportedFileDto[]) => ImportedFileDto[] {
  const seen = new Set<string | undefined>();
  return (batch) =>
    batch.map((file) => {
      if (!dryRun || file.status !== 'imported') return file;
      if (seen.has(file.imageHash)) return { ...file, status: 'duplicate', warnings: [] };
      seen.add(file.imageHash);
      return file;
    });
}

export function reportOf(
  { failures, videos, others, thumbnails }: FileSelection,
  outcomes: SentFile[],
): Omit<ImportReportDto, 'sessionId' | 'sessionCreated'> {
  const files = [...failures.map(failed), ...outcomes];
  const skipped =
    others + videos.length + files.filter(({ status }) => status === 'skipped').length;
  const [counts, storage] = [countsOf(files), storageOf(files)];
  const erased = files.filter(({ warnings }) => warnings.includes(ERASED_WARNING)).length;
  return { counts, storage, erased, skipped, videos: videos.length, thumbnails, files };
}

export function failed({ name, reason }: FileFailure): ImportedFileDto {
  return { name, status: 'failed', reason, warnings: [] };
}

export function countsOf(files: readonly ImportedFileDto[]): ImportCountsDto {
  const counts = { imported: 0, duplicate: 0, failed: 0 };
  for (const { status } of files) if (status !== 'skipped') counts[status]++;
  return counts;
}

function storageOf(files: readonly ImportedFileDto[]): ImportStorageDto {
  const storage = { cloned: 0, linked: 0, copied: 0, restored: 0 };
  for (const { stored, restored } of files) {
    if (stored) storage[stored]++;
    if (restored) storage.restored++;
  }
  return storage;
}

export function summarise({ files, ...totals }: ImportReportDto): ImportSummaryDto {
  const imported = files.filter(({ status }) => status === 'imported');
  return {
    ...totals,
    firstIndex: imported.at(0)?.index,
    lastIndex: imported.at(-1)?.index,
    failures: notesOn(files, ({ status, reason = '' }) => (status === 'failed' ? [reason] : [])),
    warnings: notesOn(files, ({ status, reason = '', warnings }) =>
      status === 'skipped' ? [reason] : warnings,
    ),
  };
}

/** The most frequent messages, each with its count and the first few files. */
export function notesOn(
  files: readonly ImportedFileDto[],
  textsOf: (file: ImportedFileDto) => string[],
): ImportNoteDto[] {
  const said = files.flatMap((file) => textsOf(file).map((text) => ({ text, name: file.name })));
  return [...groupBy(said, ({ text }) => text)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_NOTES)
    .map(([text, all]) => ({
      text,
      count: all.length,
      files: all.slice(0, FILES_A_NOTE).map(({ name }) => name),
    }));
}
