import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { readEnvironment } from './load-settings.js';

const TEXT = 'PENTIMENTO_A=ação\r\nPENTIMENTO_B="two words"\r\n';
const home = process.cwd();
let folder;

beforeEach(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'pentimento-env-')));
  process.chdir(folder);
});
afterEach(() => {
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

function readWith(content, serving = false) {
  writeFileSync(join(folder, '.env'), content);
  return readEnvironment({ serving });
}

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE with a mark', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(TEXT, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
])('reads a file in %s with CRLF', (_encoding, bytes) => {
  expect(readWith(bytes)).toMatchObject({ PENTIMENTO_A: 'ação', PENTIMENTO_B: 'two words' });
});

it('puts the real environment first', () => {
  expect(readWith('NODE_ENV=saved', true).NODE_ENV).toBe(process.env.NODE_ENV);
});

it("takes another project's file only when serving", () => {
  expect(readWith('THEIRS=1').THEIRS).toBeUndefined();
  expect(readWith('THEIRS=1', true).THEIRS).toBe('1');
});

it('passes over a folder of that name', () => {
  mkdirSync(join(folder, '.env'));
  expect(readEnvironment({ serving: true })).toMatchObject({ NODE_ENV: process.env.NODE_ENV });
});
