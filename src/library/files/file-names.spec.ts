import { describe, expect, it } from '@jest/globals';
import {
  compareNames,
  isHiddenName,
  isImageName,
  createSidecarLookup,
  storableName,
} from './file-names.js';

it('tells images and hidden names from others', () => {
  expect(['a.PNG', 'a.jfif', 'a.png.txt', 'png'].filter(isImageName)).toEqual(['a.PNG', 'a.jfif']);
  expect(['._a.png', '@eaDir', '@home', '_a'].filter(isHiddenName)).toEqual(['._a.png', '@eaDir']);
});

it('orders names by their numbers, and leaves no two tied', () => {
  const ordered = ['01.png', '1.png', '2.png', '10.png', 'a.png', 'B.png'];
  expect(ordered.toReversed().sort(compareNames)).toEqual(ordered);
});

it('makes a name storable', () => {
  expect(storableName('e\u0301\0.png')).toBe('\u00e9.png');
  expect(storableName(`${'x'.repeat(254)}🐦`)).toBe(`${'x'.repeat(254)}\ufffd`);
});

describe('createSidecarLookup', () => {
  it.each([
    ['a.png', ['a.json', 'a.png.txt', 'ab.txt', 'a.md'], ['a.png.txt', 'a.json']],
    ['a.png', ['a.metadata.json', 'a.swarm.json'], ['a.metadata.json', 'a.swarm.json']],
    ['a.png', ['A.TXT'], ['A.TXT']],
    ['a.png', ['A.png', 'A.txt'], []],
    ['a.png', ['a.jpg', 'a.jpg.txt'], []],
    ['x/a.png', ['y/a.txt'], []],
    ['\u00e9.png', ['e\u0301.txt'], ['e\u0301.txt']],
  ])('gives %s, among %j, %j', (image, others, sidecars) => {
    const find = createSidecarLookup([image, ...others].map((name) => ({ name })));
    expect(find(image).map(({ name }) => name)).toEqual(sidecars);
  });
});
