import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from './library.js';

export const MAIN = join(ROOT, 'dist/main.js');

const SETTINGS = readFileSync(join(ROOT, '.env.example'), 'utf8').match(/(?<=^#)\w+(?==)/gm);

/** The developer's own settings, from the shell or a `.env` file, must not reach a test. */
export function environment(env = {}) {
  return {
    ...process.env,
    ...Object.fromEntries(SETTINGS.map((name) => [name, ''])),
    NO_COLOR: undefined,
    FORCE_COLOR: undefined,
    PORT: '0',
    PENTIMENTO_MODEL: 'none',
    ...env,
  };
}

/** The setting that has a process import a script of this folder first. It keeps the other options. */
export function preloading(script) {
  const url = new URL(script, import.meta.url);
  return { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import ${url}` };
}

/** Starts `pentimento <args>` from the build, or from another build's `main`. */
export function launch(args, env, { cwd = tmpdir(), main = MAIN } = {}) {
  const child = spawn(process.execPath, [main, ...args], { env: environment(env), cwd });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = new Promise((resolve) => {
    child.on('close', (code, signal) => resolve({ code, signal, ...output }));
  });
  return { child, output, ended };
}

/** Runs `pentimento <args>` to its end: `{code, stdout, stderr}`. */
export function run(args, env, options) {
  return launch(args, env, options).ended;
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function eventually(probe, patienceMs = 240_000) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(50)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`This never came true: ${probe}`);
}
