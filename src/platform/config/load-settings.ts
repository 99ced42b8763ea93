import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'dotenv';
import { decodeTextFile } from '../files/text-file.js';
import { type Environment, parseSettings } from './parse-settings.js';
import type { Settings } from './settings.js';

const INSTALLED_FILE = fileURLToPath(new URL('../../../.env', import.meta.url));

export function loadSettings({ serving = false } = {}): Settings {
  return parseSettings(readEnvironment({ serving }), { serving });
}

/**
 * The process's environment over a `.env` file: the working folder's, else the one beside
 * `package.json`. MCP hosts and users run commands inside other projects, whose `DATABASE_URL` is
 * not ours, so only `serve` takes a file that does not mention Pentimento.
 */
export function readEnvironment({ serving }: { serving: boolean }): Environment {
  const nearbyFile = resolve('.env');
  const nearby = textOf(nearbyFile);
  const isOurs = nearby !== undefined && (serving || nearby.includes('PENTIMENTO_'));
  const [file, text] = isOurs ? [nearbyFile, nearby] : [INSTALLED_FILE, textOf(INSTALLED_FILE)];

  const saved: Environment = parse(text ?? '');
  const dataDir = saved.PENTIMENTO_DATA_DIR?.trim();
  if (dataDir && !dataDir.startsWith('~')) {
    // From the file's folder, so that every command finds the same library wherever it is run.
    saved.PENTIMENTO_DATA_DIR = resolve(dirname(file), dataDir);
  }
  return { ...saved, ...process.env };
}

function textOf(path: string): string | undefined {
  // `.env` may be the folder of a Python virtual environment, which is ignored.
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? decodeTextFile(readFileSync(path)) : undefined;
}
