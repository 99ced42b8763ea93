import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, jest } from '@jest/globals';

const watch = jest.fn(fs.watch);
jest.unstable_mockModule('node:fs', () => ({ ...fs, watch }));
const { watchFolder } = await import('./watch-folder.js');

it.each([
  ['win32', [['', true]]],
  [
    'linux',
    [
      ['', false],
      ['day', false],
    ],
  ],
])('on %s watches the folders %j', async (platform, expected) => {
  const base = fs.mkdtempSync(join(tmpdir(), 'watched-'));
  fs.mkdirSync(join(base, 'day'));
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  watch.mockClear();
  const importer = {
    options: { base, signal: new AbortController().signal },
    saveCache: () => Promise.resolve(),
  };
  const events = watchFolder(importer);
  try {
    await events.next();
  } finally {
    Object.defineProperty(process, 'platform', { value: real });
    await events.return(undefined);
    fs.rmSync(base, { recursive: true });
  }
  expect(watch.mock.calls.map(([path, { recursive }]) => [path, recursive])).toEqual(
    expected.map(([name, recursive]) => [join(base, name), recursive]),
  );
});
