import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PentimentoError } from '../../errors/pentimento.error.js';
import { DATABASE_FOLDER } from '../folder-format.js';
import { cannotOpen, damageReason } from './cannot-open.js';
import { findDamage } from './database-files.js';

const IMAGE_STORE_ENTRY = /^(library-id|[\da-f]{2})$/;

export function hasDatabase(dataDir: string): boolean {
  return entriesOf(join(dataDir, DATABASE_FOLDER)).length > 0;
}

/** The folder may be there before the first start, as a volume or a link to a larger drive. */
function hasImages(dataDir: string): boolean {
  return entriesOf(join(dataDir, 'images')).some((name) => IMAGE_STORE_ENTRY.test(name));
}

function entriesOf(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Refuses a data folder whose embedded database is lost, damaged or read-only. It only reads. */
export function checkDataFolder(dataDir: string): void {
  const folder = join(dataDir, DATABASE_FOLDER);
  if (hasDatabase(dataDir)) {
    const damage = findDamage(folder);
    if (damage !== undefined) throw cannotOpen(damageReason(damage), folder);
    // Postgres would find a read-only file only part way through a write.
    for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
      accessSync(join(folder, name), constants.R_OK | constants.W_OK);
    }
  } else if (hasImages(dataDir)) {
    throw new PentimentoError(
      'CONFLICT',
      `${dataDir} holds images but not their database; put ${folder} back from a backup, set DATABASE_URL if the database is on a server, or set PENTIMENTO_DATA_DIR to another folder.`,
    );
  }
}
