import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { expect, it } from '@jest/globals';
import { LogOutput } from './log-output.js';

const MIB = 1024 * 1024;

function flood(output) {
  for (const line of [...Array(20).fill('x'.repeat(MIB)), 'last']) {
    output.write(line);
    output.flush();
  }
}

it('keeps its file short, with the newest lines and one older copy', () => {
  const folder = mkdtempSync(join(tmpdir(), 'pentimento-log-'));
  const file = join(folder, 'log');
  const write = (chunk, _encoding, done) => done(appendFileSync(file, chunk));
  flood(new LogOutput(new Writable({ write }), file));
  expect(readFileSync(file, 'utf8')).toBe('last');
  expect(readdirSync(folder).sort()).toEqual(['log', 'log.1']);
  expect(statSync(`${file}.1`).size).toBe(4 * MIB);
  rmSync(folder, { recursive: true });
});

it('drops lines that nobody reads instead of hoarding them', () => {
  const stalled = new Writable({ write: () => undefined });
  flood(new LogOutput(stalled));
  expect(stalled.writableLength).toBe(4 * MIB);
});
