import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { Description } from '../corpus/description.js';
import { SessionCorpus } from '../corpus/session-corpus.js';
import { asked, inPages, patternFor, phrase, ranksOf, step, WORDS } from './patterns.fixture.js';
import { bestMatches, matchesFrom } from './rank.js';
import { bestFirst, Scope, scoreOf } from './scope.js';

function sessionOf(steps) {
  const [corpus, entries] = [new SessionCorpus(), []];
  for (const [index, each] of steps.entries()) {
    const { prompt = each, back = 0 } = each;
    const source = entries[index - back];
    const description = source?.description.afterEdit(prompt) ?? Description.of(prompt);
    entries.push({ sessionKey: 1, index, prompt, settings: [], description, source });
    corpus.add(entries[index]);
  }
  return { scope: new Scope(corpus), entries };
}

const indicesOf = (matches) => matches.map(({ index }) => index);
const best = async ({ scope }, text) => indicesOf(await bestMatches(scope, patternFor(text)));

describe('a scope', () => {
  it('gives, page by page, what scoring every entry would', async () => {
    const steps = fc.array(step, { minLength: 20, maxLength: 150, size: 'max' });
    const texts = fc.array(asked, { minLength: 15, maxLength: 15 });
    const property = fc.asyncProperty(steps.map(sessionOf), texts, async (session, all) => {
      for (const text of all) {
        const pattern = patternFor(...text);
        const expected = session.entries
          .map((entry) => ({ ...entry, score: scoreOf(pattern, entry) }))
          .filter(({ score }) => score > 0)
          .sort(bestFirst);
        const found = await inPages(session.scope, pattern, 7);
        expect([text, ranksOf(found)]).toEqual([text, ranksOf(expected)]);
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 40, endOnFailure: true });
  });

  it('finds any quoted substring of any text', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.string({ minLength: 1, size: 'medium' }),
      phrase(WORDS, 60),
    );
    const property = fc.asyncProperty(text, fc.nat(), fc.nat(), async (prompt, from, length) => {
      const characters = Array.from(prompt);
      const start = from % characters.length;
      const part = characters.slice(start, start + 1 + (length % 200)).join('');
      fc.pre(part.trim() !== '' && patternFor(part, true).passages.length > 0);
      expect(await sessionOf([prompt]).scope.has(patternFor(part, true))).toBe(true);
    });
    await fc.assert(property, { seed: 5, numRuns: 1000 });
  });

  it('does not consult the words in use for a text that a prompt has whole', async () => {
    const session = sessionOf(['a red dragon', 'dragons, red']);
    const lookUp = jest.spyOn(session.scope.corpus, 'lookUp');
    expect(await best(session, 'red dragon')).toEqual([0]);
    expect(lookUp).not.toHaveBeenCalled();
  });
});

describe('the best matches', () => {
  it('put the newest first, then other prompts, then copies', async () => {
    const session = sessionOf(['fog, a', 'fog, b', 'foggy', 'fog, c', 'fog, c', 'fog, c']);
    expect(await best(session, 'fog')).toEqual([5, 1, 0, 4, 3]);
  });

  it('look past hundreds of copies', async () => {
    const session = sessionOf(['fog at dawn', ...Array(500).fill('fog at night')]);
    expect(await best(session, 'fog')).toEqual([500, 0, 499, 498, 497, 496]);
  });

  it.each(['red dragon', 'the one with the red dragon', 'red dragn', 'dragon red', 'without car'])(
    'have the one old match of %j, and none of the near misses',
    async (text) => {
      const misses = Array.from({ length: 200 }, (_, number) => `red car, blue dragon, ${number}`);
      expect(await best(sessionOf(['a red dragon', ...misses]), text)).toEqual([0]);
    },
  );

  it('are counted from the oldest', async () => {
    const { scope } = sessionOf([
      ...Array(150).fill('rain, tower'),
      ...Array(99).fill('fog, tower'),
    ]);
    const oldest = async (text, count) =>
      indicesOf(await matchesFrom(scope, patternFor(text), 'oldest', count));
    expect(await oldest('fog', 2)).toEqual([150, 151]);
    expect(await oldest('tower without rain', 3)).toEqual([150, 151, 152]);
  });
});
