import { expect, it } from '@jest/globals';
import iconv from 'iconv-lite';
import { decodeText, WESTERN } from './text-file.js';

it.each(['utf8', 'utf16le', 'utf16be'])(
  'reads %s, with or without a byte order mark',
  (encoding) => {
    const text = '{"prompt":"ação"}';
    for (const addBOM of [true, false]) {
      expect(decodeText(iconv.encode(text, encoding, { addBOM }), WESTERN)).toMatchObject({
        text,
        isUnicode: true,
      });
    }
  },
);

it.each(['', 'é'])('notices a byte that is not UTF-8, however late it comes (%#)', (start) => {
  const bytes = Buffer.concat([
    Buffer.from(start + 'A'.repeat(400_000)),
    Buffer.from(' ação.', 'latin1'),
  ]);
  expect(decodeText(bytes, WESTERN).isUnicode).toBe(false);
});
