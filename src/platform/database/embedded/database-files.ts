import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { postgresVersion, VERSION_FILES } from '../folder-format.js';
import { readManifest, sizeOf } from './manifest.js';

const REQUIRED_FILES = ['global/pg_control', 'global/pg_filenode.map', 'base/5/pg_filenode.map'];
/** Without these logs, crash recovery would take committed work for work that was rolled back. */
const REQUIRED_LOGS = ['pg_wal', 'pg_xact', 'pg_multixact/offsets', 'pg_multixact/members'];

/** The folders that `initdb` makes and that may be empty, which some backup tools leave out. */
const EMPTY_FOLDERS = [
  'pg_commit_ts',
  'pg_dynshmem',
  'pg_logical/mappings',
  'pg_logical/snapshots',
  'pg_notify',
  'pg_replslot',
  'pg_serial',
  'pg_snapshots',
  'pg_stat',
  'pg_stat_tmp',
  'pg_subtrans',
  'pg_tblspc',
  'pg_twophase',
  'pg_wal/archive_status',
  'pg_wal/summaries',
];
/** Postgres makes these again when they are missing, but stops when they are empty. */
const REGENERATED_FILES = ['postmaster.pid', 'pg_logical/replorigin_checkpoint'];
/** Postgres insists on these. The engine has no socket, and is given its settings as it starts. */
const CONFIGURATION_FILES = {
  'postgresql.conf': '# Pentimento gives the settings.\n',
  'pg_hba.conf': 'local all all trust\nhost all all 127.0.0.1/32 trust\n',
};

/** Names the first loss in a closed database that cannot be repaired. It only reads. */
export function findDamage(folder: string): string | undefined {
  if (postgresVersion(folder) === undefined) return describeLoss('PG_VERSION', undefined);
  for (const name of REQUIRED_FILES) {
    const size = sizeOf(join(folder, name));
    if (!size) return describeLoss(name, size);
  }
  for (const name of REQUIRED_LOGS) {
    if (!hasData(join(folder, name))) return `the files of ${name} are missing or empty`;
  }
  for (const [name, expected] of Object.entries(readManifest(folder))) {
    const size = sizeOf(join(folder, name));
    if ((size ?? 0) < expected) return describeLoss(name, size);
  }
  return undefined;
}

/** Puts back what held no data. Only for a folder in which `findDamage` found nothing. */
export function repairFiles(folder: string): void {
  for (const name of EMPTY_FOLDERS) mkdirSync(join(folder, name), { recursive: true });

  const version = `${String(postgresVersion(folder))}\n`;
  for (const path of VERSION_FILES.map((name) => join(folder, name))) {
    if (existsSync(dirname(path)) && !sizeOf(path)) writeFileSync(path, version);
  }
  for (const [name, content] of Object.entries(CONFIGURATION_FILES)) {
    if (!sizeOf(join(folder, name))) writeFileSync(join(folder, name), content);
  }
  // `findDamage` passes a missing file only if it was empty.
  for (const name of Object.keys(readManifest(folder))) {
    if (!existsSync(join(folder, name))) writeFileSync(join(folder, name), '');
  }
  for (const path of REGENERATED_FILES.map((name) => join(folder, name))) {
    if (sizeOf(path) === 0) rmSync(path);
  }
}

export function describeLoss(name: string, size: number | undefined): string {
  if (size === undefined) return `its file ${name} is missing`;
  return `its file ${name} is ${size === 0 ? 'empty' : 'cut short'}`;
}

function hasData(folder: string): boolean {
  if (!existsSync(folder)) return false;
  return readdirSync(folder, { withFileTypes: true }).some(
    (entry) => entry.isFile() && sizeOf(join(folder, entry.name)) !== 0,
  );
}
