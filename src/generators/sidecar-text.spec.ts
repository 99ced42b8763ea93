import { expect, it } from '@jest/globals';
import iconv from 'iconv-lite';
import { chunk, exif, jpeg, png, readSidecar, TAG } from './generator-file.fixture.js';
import { readGeneration } from './read-generation.js';

const WESTERN = [
  'a café sign that says “open”',
  'naïve art',
  'São Paulo à noite',
  'Größe',
  '£5',
  'BMW coupé',
];

it.each([
  ...WESTERN.filter((text) => text !== 'naïve art').map((text) => [text, 'windows-1252']),
  ['Formes sensibles à la casse', 'windows-1252'],
  ['città di notte, è così', 'windows-1252'],
  ['żółta łódź na jeziorze', 'windows-1250'],
  ['a street in Łódź, masterpiece', 'windows-1250'],
  ['kočka na okně', 'windows-1250'],
  ['1girl, рыжие волосы, smile', 'windows-1251'],
  ['μια γάτα στο παράθυρο', 'windows-1253'],
  ['一只猫坐在窗台上', 'gb18030'],
  ['1girl, 长发, smile', 'gb18030'],
  ['猫が窓辺に座っている', 'cp932'],
  ['고양이 한 마리', 'cp949'],
  ['一隻貓坐在窗台上', 'big5'],
])('reads "%s" from %s, and says that it guessed', (prompt, encoding) => {
  expect(readSidecar('a.txt', iconv.encode(prompt, encoding))).toMatchObject({
    prompt,
    warnings: [expect.stringContaining('is not in UTF-8 and was read as')],
  });
});

it.each(['un café à Paris, crème brûlée', 'un niño en la montaña'])(
  'reads "%s" from windows-1252 above its settings',
  (prompt) => {
    const text = `${prompt}\nNegative prompt: blurry\nSteps: 20, Sampler: Euler a, Seed: 7`;
    const read = readSidecar('a.txt', iconv.encode(text, 'windows-1252'));
    expect(read).toMatchObject({ prompt, parameters: { seed: 7 } });
  },
);

it('stores no prompt where two code pages are as likely, and names the cause', () => {
  expect(readSidecar('a.txt', iconv.encode('naïve art', 'windows-1252'))).toMatchObject({
    prompt: '',
    warnings: expect.arrayContaining([expect.stringContaining('encoding cannot be told')]),
  });
});

it.each(['кот на окне', 'BMW 霧', 'ação, µΩ, ñandú e maçã', 'зáмок', '(ノಠ益ಠ)ノ', 'שָׁלוֹם', 'cat'])(
  'reads "%s" from every form of Unicode',
  (prompt) => {
    const saved = ['utf8', 'utf16le', 'utf16be', 'utf32le'].map((encoding) =>
      iconv.encode(prompt, encoding, { addBOM: true }),
    );
    for (const bytes of [Buffer.from(prompt), ...saved]) {
      expect(readSidecar('a.txt', bytes)).toMatchObject({ prompt, warnings: [] });
    }
  },
);

it.each(['cat', 'a heron in fog, 霧', 'кот на окне, акварель'])(
  'reads "%s" from UTF-16 without a mark',
  (prompt) => {
    for (const encoding of ['utf16le', 'utf16be']) {
      expect(readSidecar('a.txt', iconv.encode(prompt, encoding)).prompt).toBe(prompt);
    }
  },
);

it('reads UTF-8 with a NUL in it', () => {
  expect(readSidecar('a.txt', 'a café\0\nat dawn')).toMatchObject({
    prompt: 'a café\nat dawn',
    warnings: [],
  });
});

it('refuses GBK that happens to be valid UTF-8, and names it', () => {
  expect(readSidecar('a.txt', Buffer.from('d2bbd6bbc3a8', 'hex'))).toMatchObject({
    prompt: '',
    warnings: expect.arrayContaining([expect.stringContaining('GBK')]),
  });
});

it.each(WESTERN)('reads "%s" from a PNG chunk in Windows-1252', (prompt) => {
  const text = iconv.encode(`parameters\0${prompt}\nSteps: 1\0`, 'windows-1252');
  expect(readGeneration(png(chunk('tEXt', text)))).toMatchObject({ prompt, warnings: [] });
});

it.each([
  ['utf16be', 1],
  ['utf16be', 40],
  ['utf16be', 400],
  ['utf16le', 1],
  ['utf16le', 40],
  ['utf8', 1],
])('reads a Chinese prompt from a padded EXIF comment in %s (%d sentences)', (encoding, times) => {
  const prompt = '猫坐在窗台上，水彩画。'.repeat(times);
  const text = iconv.encode(`${prompt}\nSteps: 20, Sampler: Euler, Seed: 7`, encoding);
  const comment = Buffer.concat([Buffer.from('UNICODE\0'), text, Buffer.alloc(4)]);
  expect(readGeneration(jpeg(exif([TAG.comment, comment])))).toMatchObject({
    prompt,
    parameters: { seed: 7 },
  });
});
