import { execFile } from 'node:child_process';
import { cpSync, lstatSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { environment, MAIN } from './support/command.js';
import { newLibrary } from './support/library.js';
import { afterThisTest } from './support/per-test.js';

/** What an accident does to a file or a folder. */
export const MISHAPS = {
  missing: (path) => rmSync(path, { recursive: true, force: true }),
  empty: (path) => {
    if (!lstatSync(path).isDirectory()) truncateSync(path);
    else for (const name of readdirSync(path)) rmSync(join(path, name), { recursive: true });
  },
};

export const pathsIn = (folder) => readdirSync(folder, { recursive: true }).sort();

export function copyFolder(from, to) {
  cpSync(from, to, { recursive: true, filter: (path) => !lstatSync(path).isSocket() });
}

/** Copies while it holds the engine's one connection, so that no background job writes meanwhile. */
export async function betweenStatements(service, copy) {
  return (await service.dataSource()).transaction(async () => copy());
}

/** A copy of a library's data folder, which lasts for one test. */
export async function aCopyOf({ dataDir }) {
  const copy = await newLibrary({ embedded: true, fromNothing: true });
  afterThisTest(() => copy.remove());
  copyFolder(dataDir, copy.dataDir);
  return copy;
}

/** Differs after any write to a data folder, its locks and log apart. */
export function writeTimes({ dataDir }) {
  return pathsIn(dataDir)
    .filter((path) => !path.startsWith('run'))
    .map((path) => `${path} ${lstatSync(join(dataDir, path), { bigint: true }).ctimeNs}`);
}

/** Runs Node so that file modes bind it: as root, without the capabilities that override them. */
export function runUnprivileged(args, env = {}) {
  const asRoot = ['setpriv', '--inh-caps=-all', '--bounding-set=-dac_override,-dac_read_search'];
  const [program, ...rest] = [...(process.getuid() === 0 ? asRoot : []), process.execPath, ...args];
  return new Promise((resolve) => {
    execFile(program, rest, { env: environment(env) }, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr });
    });
  });
}

export const commandUnprivileged = (args, env) => runUnprivileged([MAIN, ...args], env);
