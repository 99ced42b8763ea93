import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { QueryFailedError } from 'typeorm';
import { isOutage } from './outage.js';

const failedWith = (code) =>
  new QueryFailedError('SELECT 1', [], Object.assign(new Error('refused'), { code }));

describe('isOutage', () => {
  it.each(['08006', '53300', '57P01', '57P03', '57014', '25006', '25P03', 'ECONNABORTED'])(
    'takes %s for one',
    (code) => expect(isOutage(failedWith(code))).toBe(true),
  );

  it.each(['23505', '42601', '25P02', '40P01'])('takes %s for a fault of ours', (code) =>
    expect(isOutage(failedWith(code))).toBe(false),
  );

  it("tells a server's missing Unix socket from a missing file", async () => {
    const folder = await mkdtemp(join(tmpdir(), 'pentimento-test-'));
    const failures = await Promise.allSettled([
      new pg.Client({ host: folder }).connect(),
      readFile(join(folder, 'absent')),
    ]);
    await rm(folder, { recursive: true });
    expect(failures.map(({ reason }) => [reason.code, isOutage(reason)])).toEqual([
      ['ENOENT', true],
      ['ENOENT', false],
    ]);
  });
});
