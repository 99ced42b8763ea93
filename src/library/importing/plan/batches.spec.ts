import { expect, it } from '@jest/globals';
import { inBatches } from './batches.js';

const file = (byteLength, ...sidecars) => ({
  image: { byteLength },
  sidecars: sidecars.map((size) => ({ byteLength: size })),
});

it.each([
  ['nothing', [], []],
  ['by count', [file(1), file(2), file(3), file(4)], [[1, 2, 3], [4]]],
  ['by bytes', [file(4), file(6), file(1)], [[4, 6], [1]]],
  ['by the bytes of sidecars too', [file(4, 1), file(6)], [[4], [6]]],
  ['around a large file', [file(1), file(99), file(2)], [[1], [99], [2]]],
])('cuts %s', (_, files, sizes) => {
  const batches = inBatches(files, { files: 3, bytes: 10 });
  expect(batches.map((batch) => batch.map(({ image }) => image.byteLength))).toEqual(sizes);
});
