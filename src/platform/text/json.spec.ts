import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseJson } from './json.js';

describe('parseJson', () => {
  it.each([
    ['9007199254740991', 9007199254740991],
    ['9007199254740993', '9007199254740993'],
    [
      '[-18446744073709551615, 0.12345678901234567890]',
      ['-18446744073709551615', 0.12345678901234568],
    ],
    ['{"a\\\\": 1e400, "b\\"9007199254740993": 1}', { 'a\\': '1e400', 'b"9007199254740993': 1 }],
  ])('reads %s', (text, value) => {
    expect(parseJson(text)).toEqual(value);
  });

  it.each(['{"a": NaN}', '"open', '[01]', ''])('refuses %j', (text) => {
    expect(() => parseJson(text)).toThrow();
  });

  it('keeps any integer exact beside any text', () => {
    fc.assert(
      fc.property(fc.string(), fc.bigInt(), (text, integer) => {
        const [read, number] = parseJson(`[${JSON.stringify(text)}, ${integer}]`);
        expect([read, BigInt(number)]).toEqual([text, integer]);
      }),
      { seed: 1 },
    );
  });
});
