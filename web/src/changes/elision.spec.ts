import { describe, expect, it } from '@jest/globals';
import { elide } from './elision.js';

describe('elide', () => {
  const words = 'misty harbour '.repeat(40);

  it('leaves a short stretch whole', () => {
    expect(elide(words.slice(0, 200), false, false).hidden).toBe('');
  });

  it('keeps whole words on the sides that touch a change', () => {
    expect(elide(words, false, false)).toMatchObject({
      before: expect.stringMatching(/ (misty|harbour)$/),
      after: expect.stringMatching(/^ (misty|harbour) /),
    });
    expect(elide(words, true, false).before).toBe('');
    expect(elide(words, false, true).after).toBe('');
  });

  it.each([words, '猫'.repeat(500), `猫${'🦊'.repeat(300)}猫`])(
    'loses and breaks nothing',
    (text) => {
      const parts = Object.values(elide(text, false, false));
      expect(parts.join('')).toBe(text);
      expect(parts.filter((part) => part === '' || /\p{Surrogate}/u.test(part))).toEqual([]);
    },
  );
});
