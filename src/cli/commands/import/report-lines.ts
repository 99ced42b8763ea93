import { relative } from 'node:path';
import { NO_COMMON_FOLDER } from '../../../client/importing/base-folder.js';
import type { SentFile } from '../../../client/importing/send-files.js';
import { groupBy } from '../../../common/group-by.js';
import { countsOf, notesOn } from '../../../recording/import/import-report.js';
import type { ImportCountsDto } from '../../../recording/import/import.dto.js';
import { counted, paint, printable } from '../../terminal.js';

export function shownPath(path: string, base: string): string {
  return printable(base === NO_COMMON_FOLDER ? path : relative(base, path) || path);
}

export function failureLine({ name, reason = '' }: SentFile, base: string): string {
  return `${paint('red', 'failed')}  ${shownPath(name, base)}: ${printable(reason)}`;
}

export function countsLine(counts: ImportCountsDto, dryRun = false): string {
  const imported = `${counts.imported.toLocaleString('en')} ${dryRun ? 'to import' : 'imported'}`;
  return `${imported}, ${counted(counts.duplicate, 'duplicate')}, ${counts.failed} failed`;
}

export function reportLines(files: SentFile[], base: string, dryRun = false): string[] {
  const warnings = notesOn(files, (file) => file.warnings).flatMap((note) => {
    const names = note.files.map((name) => shownPath(name, base)).join(', ');
    const more = note.count - note.files.length;
    return [
      `${paint('yellow', 'warning')} ${printable(note.text)}`,
      `        ${names}${more > 0 ? ` and ${more} more` : ''}`,
    ];
  });
  const taken = files.filter(({ status }) => status !== 'failed');
  const sessions = [...groupBy(taken, ({ sessionId = '' }) => sessionId)].map(([id, own]) => {
    const added = own.flatMap(({ status, index }) => (status === 'imported' ? (index ?? []) : []));
    const range = [...new Set([added.at(0), added.at(-1)])].map((index) => `#${index ?? ''}`);
    const { imported } = countsOf(own);
    const what = imported === 0 ? 'nothing new' : counted(imported, 'new iteration');
    return `session ${paint('bold', id)}: ${what}${added.length > 0 ? ` (${range.join(' to ')})` : ''}`;
  });
  return [
    ...warnings,
    ...files.flatMap((file) => (file.status === 'failed' ? failureLine(file, base) : [])),
    ...sessions,
    `${dryRun ? 'Dry run: ' : ''}${countsLine(countsOf(files), dryRun)}.`,
  ];
}
