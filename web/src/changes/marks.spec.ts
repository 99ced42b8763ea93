import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { diffPrompts } from '../../../src/comparison/diff/prompt-diff.js';
import { isPunctuation, marksOf } from './marks.js';

describe('marksOf', () => {
  it.each([
    ['a cat', 'a cat, oil painting', ['added oil painting']],
    [
      'castle, (fog:1.1)',
      'castle, (fog:1.4), foggy',
      ['reweighted (fog:1.1)', 'reweighted (fog:1.4)', 'added foggy'],
    ],
    [
      'x <lora:ink:0.6>',
      'x <lora:ink:0.9>',
      ['reweighted <lora:ink:0.6>', 'reweighted <lora:ink:0.9>'],
    ],
    [
      'a tall old tower, at dawn, c++',
      'c++, a tall old tower, at dawn',
      ['moved c++', 'moved c++'],
    ],
    [
      'castle, (fog:1.1)',
      'castle, (fog:1.4), fog on the lake',
      ['reweighted (fog:1.1)', 'reweighted (fog:1.4)', 'added fog on the lake'],
    ],
    [
      'a tall old tower, at dawn, red',
      'red, a tall old tower, at dawn, red kite',
      ['moved red', 'moved red', 'added red kite'],
    ],
    [
      'a boat in thick fog',
      'a boat in (thick fog:1.3), gulls',
      ['reweighted thick fog', 'reweighted (thick fog:1.3)', 'added gulls'],
    ],
    [
      'cliff, sunset, a red sailboat',
      'cliff, starry night, a yellow sailboat',
      ['removed sunset', 'added starry night', 'removed red', 'added yellow'],
    ],
    ['一只黑色的猫', '一只白色的猫', ['removed 黑色', 'added 白色']],
  ])('%s → %s', (from, to, expected) => {
    const marks = marksOf(diffPrompts(from, to).detail);
    const without = (op) => marks.flatMap((mark) => (mark.op === op ? [] : mark.text)).join('');
    const changes = marks.filter((mark) => mark.op !== 'equal' && !isPunctuation(mark));
    expect(changes.map(({ kept, op, text }) => `${kept ?? op} ${text}`)).toEqual(expected);
    expect([without('added'), without('removed')]).toEqual([from, to]);
  });

  it('spells both prompts, and marks as many words kept on one side as on the other', () => {
    const parts = ['fog', '(fog:1.2)', 'red kite', '(red kite)', '[red]', 'sky', ',', ',', '😀'];
    const prompt = fc.array(fc.constantFrom(...parts)).map((words) => words.join(' '));
    const property = fc.property(prompt, prompt, (from, to) => {
      const marks = marksOf(diffPrompts(from, to).detail);
      const without = (op) => marks.filter((mark) => mark.op !== op);
      const sides = [without('added'), without('removed')];
      expect(sides.map((side) => side.map(({ text }) => text).join(''))).toEqual([from, to]);
      const [before, after] = sides.map((side) => side.flatMap(({ kept }) => kept ?? []).sort());
      expect(after).toEqual(before);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
