import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { sourcesFirst } from './order.js';

const file = (name, second, ...sources) => ({
  imageHash: name,
  timestamp: new Date(second * 1000),
  inputs: sources.map((imageHash) => ({ imageHash })),
});

it('moves only the files that came before their sources', () => {
  const files = [
    file('up', 1, 'base'),
    file('other', 2, 'absent'),
    file('base', 3),
    file('last', 4),
  ];
  expect(sourcesFirst(files).map(({ imageHash }) => imageHash)).toEqual([
    'other',
    'base',
    'up',
    'last',
  ]);
});

it('keeps every file, each after all its sources', () => {
  const sourcesOfEach = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 30 });
  const folders = sourcesOfEach.chain((all) => {
    const files = all.map((picks, at) =>
      file(`f${at}`, 0, ...(at ? picks : []).map((pick) => `f${pick % at}`)),
    );
    return fc.shuffledSubarray(files, { minLength: files.length });
  });
  fc.assert(
    fc.property(folders, (files) => {
      const order = sourcesFirst(files).map(({ imageHash }) => imageHash);
      expect(order).toHaveLength(files.length);
      for (const { imageHash, inputs } of files) {
        for (const input of inputs)
          expect(order.indexOf(input.imageHash)).toBeLessThan(order.indexOf(imageHash));
      }
    }),
    { seed: 1 },
  );
});

it('keeps files whose sidecars name their own picture, or each other', () => {
  const files = [file('a', 1, 'b'), file('b', 2, 'a'), file('own', 3, 'own'), file('c', 4, 'a')];
  expect(sourcesFirst(files).map(({ imageHash }) => imageHash)).toEqual(['own', 'a', 'b', 'c']);
});
