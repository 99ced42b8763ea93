import { expect, it } from '@jest/globals';
import { score } from '../plan/reference.fixture.js';
import { Description } from './description.js';

const ROOM =
  'a room with white walls, a persian rug, a tv, a red chair and a blue chair --no people';
const holds = ({ text }, thing) => score(`the one with ${thing}`, text) > 0.5;

it.each([
  ['add a lamp', ['lamp', 'rug'], ['people']],
  ['remove the rug', ['walls', 'chair'], ['rug', 'persian']],
  ['take the rug out, and add a lamp', ['lamp'], ['rug']],
  ['get rid of the rug and the walls', ['chair'], ['rug', 'walls']],
  ['remove the red chair', ['blue chair'], ['red']],
  ['remove the rug from the room', ['room'], ['rug']],
  ['no more rug, please', ['walls'], ['rug']],
  ['rug gone', ['walls'], ['rug']],
  ['rug off, and add a lamp', ['lamp'], ['rug']],
  ['roll the rug away', ['walls'], ['rug']],
  ['replace the rug with a pond', ['pond'], ['rug']],
  ['turn the rug into a pond', ['pond'], ['rug']],
  ['paint the walls navy', ['navy walls'], ['white']],
  ["make it night, don't change the rug", ['night', 'rug'], []],
  ['add a water drop on the rug', ['drop', 'rug'], []],
  ['cut a hatch into the walls', ['hatch', 'walls'], []],
  ['put a vase into the room', ['vase'], []],
  ['turn off the tv', ['tv'], []],
  ['switch the tv off', ['tv'], []],
  ['cut the rug', ['walls'], ['rug']],
  ['troque o rug por um lago', ['lago'], ['rug']],
])('after %j the picture has %j and lacks %j, also an edit later', (instruction, has, lacks) => {
  const edited = Description.of(ROOM).afterEdit(instruction);
  for (const text of [edited, edited.afterEdit('sharpen it')]) {
    expect([...has, ...lacks].filter((thing) => holds(text, thing))).toEqual(has);
  }
  expect(score(instruction, edited.text)).toBe(1);
});

it('leaves a thing when what it is made of is replaced', () => {
  const text = Description.of('a cherry pie').afterEdit('replace the cherries with plums');
  expect(['cherry', 'pie', 'plums'].filter((thing) => holds(text, thing))).toEqual([
    'pie',
    'plums',
  ]);
});

it('takes a thing away in Chinese', () => {
  const text = Description.of('橘猫戴着围巾，雪地').afterEdit('去掉围巾');
  expect(['围巾', '雪地'].filter((thing) => holds(text, thing))).toEqual(['雪地']);
});

it('keeps every word of a long chain, until it is removed, and does not grow by repeats', () => {
  let text = Description.of('a cabin');
  for (let step = 0; step < 30; step++) text = text.afterEdit(`thing${step} `.repeat(200));
  const things = ['cabin', 'thing3', 'thing15', 'thing28'];
  expect(things.filter((thing) => holds(text, thing))).toEqual(things);
  expect(text.text.tokens.length).toBeLessThan(1500);
  const edited = text.afterEdit('remove the thing15');
  expect(things.filter((thing) => !holds(edited, thing))).toEqual(['thing15']);
});
