import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { parseQuery } from '../query.js';
import { scorePrompt } from '../score.js';
import { bestMatches, nearestWords } from './best-match.js';
import { bestFirst } from './candidates.js';
import { Matches } from './matches.js';
import { memoryIndex, sessionOf } from './memory-index.fixture.js';

const WORDS =
  `red dragon dragons dragonfly cat cats cathedral delicate car colored fog foggy light house
  lighthouse sunset sunstone 4k 4 k the of with a no without , - ( % 🦊 猫 熊猫 黑色 的 直升机 16:9`.split(
    /\s+/,
  );
const ASKED = [
  ...WORDS,
  ...'dragn sunst ca ed ragon cathedrl one picture shot or 没有 升'.split(' '),
];
const phrase = (words, maxLength) =>
  fc
    .array(fc.constantFrom(...words), { minLength: 1, maxLength })
    .map((chosen) => chosen.join(' '));

/** Sparse indices, so that a few rows span many blocks and several reads. */
const library = fc.uniqueArray(
  fc.record({
    sessionKey: fc.integer({ min: 1, max: 30 }),
    index: fc.constantFrom(0, 1, 2, 4095, 4096, 9000),
    prompt: phrase(WORDS, 9),
  }),
  {
    minLength: 20,
    maxLength: 120,
    size: 'max',
    selector: ({ sessionKey, index }) => `${sessionKey} ${index}`,
  },
);

async function everyPage(index, query, pageSize) {
  const found = [];
  for (;;) {
    const matches = new Matches(index, query, {
      expected: pageSize,
      after: found.at(-1),
      accepts: () => true,
    });
    for (let taken = 0; taken < pageSize; taken++) {
      const match = await matches.next();
      if (!match) return found;
      found.push(match);
    }
  }
}

async function expectAsIfAllScored(index, rows, [text, quoted], pageSize) {
  const query = parseQuery(text, quoted);
  const expected = rows
    .map((row) => ({ ...row, score: scorePrompt(query, row.prompt) }))
    .filter(({ score }) => score > 0)
    .sort(bestFirst);
  const found = await everyPage(index, query, pageSize);
  expect({ text, quoted, found }).toEqual({ text, quoted, found: expected });
}

const best = async (index, text, excluded?) =>
  (await bestMatches(index, parseQuery(text, false), excluded)).map((match) => match.index);

describe('Matches', () => {
  it('gives, page by page, what scoring every prompt would', async () => {
    const asked = fc.array(fc.tuple(phrase(ASKED, 3), fc.boolean()), {
      minLength: 15,
      maxLength: 15,
    });
    await fc.assert(
      fc.asyncProperty(library, asked, fc.constantFrom(1, 100), async (rows, texts, mostWords) => {
        const index = memoryIndex(rows, mostWords);
        for (const text of texts) await expectAsIfAllScored(index, rows, text, 7);
      }),
      { seed: 11, numRuns: 40, endOnFailure: true },
    );
  });

  it('does so too where blocks are full enough to be told apart by their pairs', async () => {
    const few = 'red dragon dragons cat cats light house lighthouse the with a no ,'.split(' ');
    const prompts = fc.sample(phrase(few, 7), { seed: 2, numRuns: 300 });
    const rows = prompts.map((prompt, at) => ({
      sessionKey: 1 + (at % 2),
      index: at * 20,
      prompt,
    }));
    const index = memoryIndex(rows);
    const readPairs = jest.spyOn(index, 'postingsAt');
    for (const text of fc.sample(phrase([...few, 'one', 'dragn', 'ca'], 4), { seed: 3 })) {
      await expectAsIfAllScored(index, rows, [text, false], 100);
    }
    expect(readPairs.mock.calls.flat(2).length).toBeGreaterThan(100);
  });

  it('finds any quoted substring of any text', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.string({ minLength: 1, size: 'medium' }),
      phrase(WORDS, 60),
    );
    await fc.assert(
      fc.asyncProperty(text, fc.nat(), fc.nat(), async (prompt, from, length) => {
        const characters = Array.from(prompt);
        const start = from % characters.length;
        const part = characters.slice(start, start + 1 + (length % 200)).join('');
        fc.pre(parseQuery(part, true).passages.length > 0);
        expect(
          await bestMatches(memoryIndex(sessionOf([prompt])), parseQuery(part, true)),
        ).toHaveLength(1);
      }),
      { seed: 5, numRuns: 1000 },
    );
  });
});

describe('bestMatches', () => {
  it('puts the newest first, then other prompts, then copies', async () => {
    const index = memoryIndex(
      sessionOf(['fog, a', 'fog, b', 'foggy', 'fog, c', 'fog, c', 'fog, c']),
    );
    expect(await best(index, 'fog')).toEqual([5, 1, 0, 4, 3]);
    expect(await best(index, 'fog', 5)).toEqual([4, 1, 0, 3]);
  });

  it('takes a negation for a reference only where it singles something out', async () => {
    const index = memoryIndex(sessionOf(['a tower, no rain', 'a tower', 'a tower in fog']));
    expect(await best(index, 'the one without fog')).toEqual([1, 0]);
    expect(await best(index, 'the one without rain')).toEqual([0]);
    expect(await best(index, 'the one without a tower')).toEqual([]);
    expect(await best(index, 'no such prompt')).toEqual([]);
  });

  it.each([
    ['the first one with fog', [1]],
    ['show me the earliest fog picture', [1]],
    ['the second fog one', [2]],
    ['upscale the second fog one', [2]],
    ['the 3rd one with fog', [4]],
    ['the fourth one with fog', []],
    ['the second to last one with fog', [2]],
    ['the most recent tower', [3]],
    ['the first tower without fog', [0]],
    ['the first one with a tower', [0]],
    ['a primeira com fog', [1]],
    ['第一张灯塔', [5]],
    ['最后一张灯塔', [6]],
    ['最初の灯塔', [5]],
    ['the first light', [4]],
    ['first tower', []],
    ['the one with the first tower', []],
    ['the first one with a ship', []],
  ])('counts along the matches for %j', async (text, expected) => {
    const prompts = ['towers, light', 'tower in fog', 'the fog', 'a tower', 'first light, fog'];
    const index = memoryIndex(sessionOf([...prompts, '海边的灯塔', '灯塔，水彩']));
    expect(await best(index, text)).toEqual(expected);
  });

  it('counts from the oldest across blocks, without reading the newer matches', async () => {
    const rows = Array.from({ length: 400 }, (_, number) => ({
      sessionKey: 1,
      index: number * 1001,
      prompt: number < 150 ? 'rain, tower' : 'fog, tower',
    }));
    const index = memoryIndex(rows);
    expect(await best(index, 'the first one with fog')).toEqual([150_150]);
    expect(await best(index, 'the first one with fog', 150_150)).toEqual([151_151]);
    expect(await best(index, 'the third tower one without rain')).toEqual([152_152]);
    expect(index.rowsRead).toBeLessThan(250);
  });

  it('looks past thousands of copies without reading them', async () => {
    const index = memoryIndex(sessionOf(['fog at dawn', ...Array(5000).fill('fog at night')]));
    expect(await best(index, 'fog')).toEqual([5000, 0, 4999, 4998, 4997, 4996]);
    expect(index.rowsRead).toBeLessThan(50);
  });

  it.each(['red dragon', 'the one with the red dragon', 'red dragn', 'dragon red', 'without car'])(
    'finds the one old match of %j without reading the near misses',
    async (text) => {
      const misses = Array.from({ length: 2000 }, (_, number) => `red car, blue dragon, ${number}`);
      const index = memoryIndex(sessionOf(['a red dragon', ...misses]));
      expect(await best(index, text)).toEqual([0]);
      expect(index.rowsRead).toBeLessThan(100);
    },
  );
});

describe('nearestWords', () => {
  it('offers the words in use that are spelled most alike', async () => {
    const index = memoryIndex(sessionOf(['a house', 'hoarse voices', 'worst castle']));
    expect(await nearestWords(index, parseQuery('the horse one', false))).toEqual([
      'hoarse',
      'house',
    ]);
  });

  it('offers no small words', async () => {
    const index = memoryIndex(sessionOf(['sand and sea']));
    expect(await nearestWords(index, parseQuery('band', false))).toEqual(['sand']);
  });
});
