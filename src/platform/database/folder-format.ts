import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../errors/failure.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { writeDurably } from '../files/durable-file.js';

const FILE = 'format.json';

/** The embedded database's folder, within the data folder. */
export const DATABASE_FOLDER = 'postgres';
/** Postgres notes its version for the cluster, for the database in use and for its two templates. */
export const VERSION_FILES = ['', 'base/5/', 'base/4/', 'base/1/'].map((at) => `${at}PG_VERSION`);

/** None of these numbers ever decreases. */
const CURRENT = {
  /** The layout of the folder. */
  format: 1,
  /** The embedded engine's major version, which cannot open the files of another. */
  postgres: 19,
  /** The newest migration. The database knows it too, but opening that changes its files. */
  schema: Math.max(
    ...readdirSync(new URL('./migrations', import.meta.url)).map((name) => parseInt(name) || 0),
  ),
};

/** Refuses a data folder that this version must not open. It only reads. */
export function checkFolderFormat(dataDir: string): void {
  const recorded = recordedFormat(dataDir);
  const engine = postgresVersion(join(dataDir, DATABASE_FOLDER)) ?? CURRENT.postgres;
  for (const [name, known] of Object.entries(CURRENT)) {
    const found = Math.max(Number(recorded[name]) || 0, name === 'postgres' ? engine : 0);
    if (found > known) {
      throw new PentimentoError(
        'CONFLICT',
        `A newer Pentimento has written to ${dataDir} (${name} ${found}, and this one knows ${known}); nothing was changed, so upgrade this one or set PENTIMENTO_DATA_DIR to another folder.`,
      );
    }
  }
  if (engine < CURRENT.postgres) {
    throw new PentimentoError(
      'CONFLICT',
      `${dataDir} holds a Postgres ${engine} database, and this Pentimento has Postgres ${CURRENT.postgres}; export it with the version that made it, and restore that into a new folder.`,
    );
  }
}

/** Before the database is opened, so that no crash leaves the folder newer than it says. */
export async function stampFolderFormat(dataDir: string): Promise<void> {
  checkFolderFormat(dataDir);
  const path = join(dataDir, FILE);
  const stamp = `${JSON.stringify(CURRENT, null, 2)}\n`;
  if (readIfExists(path) !== stamp) await writeDurably(path, stamp);
}

/** The major version that made a database, from the first of its version files that is readable. */
export function postgresVersion(databaseFolder: string): number | undefined {
  for (const name of VERSION_FILES) {
    const version = Number(readIfExists(join(databaseFolder, name)));
    if (version > 0) return version;
  }
  return undefined;
}

export function unusableFolder(dataDir: string, cause: unknown): PentimentoError {
  return new PentimentoError(
    'UNAVAILABLE',
    `The data folder ${dataDir} cannot be used (${messageOf(cause)}); make all of it writable, or set PENTIMENTO_DATA_DIR to a folder that you can write to.`,
  );
}

function recordedFormat(dataDir: string): Record<string, unknown> {
  const path = join(dataDir, FILE);
  const text = readIfExists(path);
  // A lost or emptied record is written again, as the database holds the same facts.
  if (!text) return {};
  try {
    const recorded = JSON.parse(text) as Record<string, unknown>;
    if (Number.isInteger(recorded.format)) return recorded;
  } catch {
    // Refused below, like JSON of another shape.
  }
  throw new PentimentoError(
    'CONFLICT',
    `${path} is not a format record that this Pentimento can read; upgrade it, put that file back from a backup, or set PENTIMENTO_DATA_DIR to another folder.`,
  );
}

function readIfExists(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}
