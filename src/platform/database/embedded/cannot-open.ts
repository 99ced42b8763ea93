import { PentimentoError } from '../../errors/pentimento.error.js';

export function cannotOpen(reason: string, folder?: string): PentimentoError {
  const where = folder === undefined ? '' : ` in ${folder}`;
  return new PentimentoError(
    'UNAVAILABLE',
    `The embedded database${where} cannot be opened: ${reason}.`,
  );
}

export function damageReason(damage: string): string {
  return `${damage}; put the folder back from a backup, or set PENTIMENTO_DATA_DIR to a new folder and restore an archive there`;
}

/** For a failure whose cause only Postgres or the system can name. */
export function failureReason(failure: string): string {
  return `${failure}; if its disk is full, free some space, and if a file is damaged, put the folder back from a backup`;
}
