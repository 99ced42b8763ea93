// Postgres reads an emptied table as a table with no rows. So the sizes of its files are noted as
// it shuts down, and a loss is found before it is opened again, with nothing changed.
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeDurably } from '../../files/durable-file.js';

const FILE = 'pentimento-manifest.json';
const DATA_FOLDERS = [
  'global',
  'base/5',
  'pg_xact',
  'pg_multixact/offsets',
  'pg_multixact/members',
];
/** Tables, indexes and log segments, without the maps and caches that Postgres makes again. */
const DATA_FILE = /^[\dA-F]+(\.\d+)?$/;

type Sizes = Record<string, number>;

interface Manifest {
  /** Postgres rewrites its control file as it opens, which puts the manifest out of date. */
  controlHash: string;
  sizes: Sizes;
}

/** For a database that has just shut down. `rebuildable` files are left out. */
export async function writeManifest(folder: string, rebuildable: string[]): Promise<void> {
  const dataFilesIn = (subfolder: string): string[] =>
    readdirSync(join(folder, subfolder))
      .filter((name) => DATA_FILE.test(name))
      .map((name) => `${subfolder}/${name}`);
  // The oldest segment of the log holds the last checkpoint; the others are spares.
  const names = [...DATA_FOLDERS.flatMap(dataFilesIn), ...dataFilesIn('pg_wal').sort().slice(0, 1)];
  const sizes = names
    .filter((name) => !rebuildable.includes(name))
    .map((name) => [name, statSync(join(folder, name)).size] as const);
  const manifest: Manifest = { controlHash: controlHash(folder), sizes: Object.fromEntries(sizes) };
  await writeDurably(join(folder, FILE), JSON.stringify(manifest));
}

/** The size of each data file by its path. After a crash nothing is known of them. */
export function readManifest(folder: string): Sizes {
  try {
    const manifest = JSON.parse(readFileSync(join(folder, FILE), 'utf8')) as Manifest;
    return manifest.controlHash === controlHash(folder) ? manifest.sizes : {};
  } catch {
    return {};
  }
}

export function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}

function controlHash(folder: string): string {
  return hash('sha256', readFileSync(join(folder, 'global/pg_control')));
}
