import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { DiskFile } from './disk-file.js';

it.each(['four', 'longer now', 'no', ''])(
  'reads a file of 4 bytes that became "%s"',
  async (text) => {
    const folder = await mkdtemp(join(tmpdir(), 'pentimento-test-'));
    const path = join(folder, 'a.png');
    await writeFile(path, 'once');
    const file = new DiskFile({ name: path, path }, await stat(path));
    await writeFile(path, text);
    expect(String(await file.readInto(Buffer.from('old!')))).toBe(text);
    await rm(folder, { recursive: true });
  },
);
