import { describe, expect, it } from '@jest/globals';
import { diffPrompts } from '../../../src/diff/prompt-diff.js';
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
    ['一只黑色的猫', '一只白色的猫', ['removed 黑色', 'added 白色']],
  ])('%s → %s', (from, to, expected) => {
    const marks = marksOf(diffPrompts(from, to).detail);
    const without = (op) => marks.flatMap((mark) => (mark.op === op ? [] : mark.text)).join('');
    const changes = marks.filter((mark) => mark.op !== 'equal' && !isPunctuation(mark));
    expect(changes.map(({ kept, op, text }) => `${kept ?? op} ${text}`)).toEqual(expected);
    expect([without('added'), without('removed')]).toEqual([from, to]);
  });
});
