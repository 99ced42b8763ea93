import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { parseSearch } from '../../matching/parse/parse-query.js';
import { patternOf, piecesOf } from '../../matching/pattern.js';
import { scorePrompt } from '../../matching/score.js';
import { bestMatches, matchesFrom } from './best-match.js';
import { bestFirst } from './candidates.js';
import { MatchIterator } from './matches.js';
import { memoryIndex, sessionOf } from './memory-index.fixture.js';

/** Every passage and word of a text, whether or not a prompt has them. */
function patternFor(text, quoted) {
  const { passages, phrases, hasFillerWords } = parseSearch(quoted ? `"${text}"` : text, {
    now: new Date('2026-03-17T15:00:00Z'),
  });
  const [wanted, unwanted] = [false, true].map((is) =>
    phrases
      .filter(({ negated, words }) => negated === is && words.length > 0)
      .map(({ words }) => words),
  );
  const pattern = patternOf(wanted.flat(), unwanted, hasFillerWords);
  const wordSets = wanted.length + unwanted.length > 0 ? pattern.wordSets : [];
  return {
    ...pattern,
    wordSets,
    passages: [...passages, ...piecesOf(passages), ...pattern.passages],
  };
}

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
    const matches = new MatchIterator(index, query, {
      expected: pageSize,
      after: found.at(-1),
    });
    for (let taken = 0; taken < pageSize; taken++) {
      const match = await matches.next();
      if (!match) return found;
      found.push(match);
    }
  }
}

async function expectAsIfAllScored(index, rows, [text, quoted], pageSize) {
  const query = patternFor(text, quoted);
  const expected = rows
    .map((row) => ({ ...row, score: scorePrompt(query, row.prompt) }))
    .filter(({ score }) => score > 0)
    .sort(bestFirst);
  const found = await everyPage(index, query, pageSize);
  expect({ text, quoted, found }).toEqual({ text, quoted, found: expected });
}

const best = async (index, text) =>
  (await bestMatches(index, patternFor(text, false))).map((match) => match.index);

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
        fc.pre(part.trim() !== '' && patternFor(part, true).passages.length > 0);
        expect(
          await bestMatches(memoryIndex(sessionOf([prompt])), patternFor(part, true)),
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
  });

  it('counts from the oldest across blocks, without reading the newer matches', async () => {
    const rows = Array.from({ length: 400 }, (_, number) => ({
      sessionKey: 1,
      index: number * 1001,
      prompt: number < 150 ? 'rain, tower' : 'fog, tower',
    }));
    const index = memoryIndex(rows);
    const oldest = async (text, count) =>
      (await matchesFrom(index, patternFor(text, false), 'oldest', count)).map(
        (match) => match.index,
      );
    expect(await oldest('fog', 2)).toEqual([150_150, 151_151]);
    expect(await oldest('tower without rain', 3)).toEqual([150_150, 151_151, 152_152]);
    expect(index.rowsRead).toBeLessThan(250);
  });

  it('looks past thousands of copies without reading them', async () => {
    const index = memoryIndex(sessionOf(['fog at dawn', ...Array(5000).fill('fog at night')]));
    expect(await best(index, 'fog')).toEqual([5000, 0, 4999, 4998, 4997, 4996]);
    expect(index.rowsRead).toBeLessThan(100);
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
