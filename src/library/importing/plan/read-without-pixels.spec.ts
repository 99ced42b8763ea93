import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { chunk, INFOTEXT, png } from '../../../generators/generator-file.fixture.js';
import { DiskFile } from '../../files/disk-file.js';
import { withTimestamp } from './plan-import.js';
import { readWithoutPixels } from './read-without-pixels.js';

const folder = await mkdtemp(join(tmpdir(), 'pentimento-test-'));
afterAll(() => rm(folder, { recursive: true }));

const text = (name, value) => chunk('tEXt', `${name}\0`, value);
const pixels = (size, count) => Array(count).fill(chunk('IDAT', Buffer.alloc(size, 7)));
const [PROMPT, TIME] = [
  text('parameters', INFOTEXT),
  text('Creation Time', '2021-03-04T05:06:07Z'),
];
const FILLER = text('filler', 'x'.repeat(200_000));

it.each([
  ['text before even chunks', true, [PROMPT, TIME, ...pixels(8192, 100), ...pixels(77, 1)]],
  ['its time after them', true, [PROMPT, ...pixels(65_536, 10), ...pixels(900, 1), TIME]],
  ['all its text after them', true, [...pixels(8192, 100), PROMPT, TIME]],
  ['its time before long text at the end', false, [PROMPT, ...pixels(8192, 100), TIME, FILLER]],
  ['long text at the start', false, [FILLER, PROMPT, TIME, ...pixels(8192, 100)]],
  ['uneven chunks', false, [PROMPT, ...pixels(10, 1), ...pixels(8192, 100), TIME]],
  ['one chunk', false, [PROMPT, ...pixels(800_000, 1), TIME]],
])('dates a large PNG with %s', async (name, isSkimmed, chunks) => {
  const path = join(folder, `${name}.png`);
  await writeFile(path, Buffer.concat([png().subarray(0, 33), ...chunks, chunk('IEND')]));
  const image = new DiskFile({ name: path, path }, await stat(path));

  expect((await readWithoutPixels(image))?.length < 140_000).toBe(isSkimmed);
  const { timestamp } = await withTimestamp({ image, sidecars: [] });
  expect(timestamp.toISOString()).toBe('2021-03-04T05:06:07.000Z');
});
