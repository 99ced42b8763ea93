import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { ENGLISH } from '../languages/en.js';
import { PORTUGUESE } from '../languages/pt.js';
import { CHINESE } from '../languages/zh.js';
import { wordsOf } from '../text/pattern.js';
import { interpretations } from './reference.fixture.js';

const PROMPTS = ['a tower', 'a tower in fog', 'pixel art, rainbow', '海边的灯塔'];
const NAMES = ['model sd/DreamShaper_8.ckpt', 'model flux1-dev', 'lora InkWash', 'label art-pick'];

const firstReading = (reference) => interpretations(reference, PROMPTS, NAMES)[0];
const textsOf = (pattern) => wordsOf(pattern).map(({ text }) => text);

describe('the interpretations of a reference', () => {
  it.each([
    ['honestly I fancy the fog', 'fog', []],
    ['hmm can we perhaps revive the fog', 'fog', []],
    ['I would like to admire the fog', 'fog', []],
    ['bora resgatar a do fog', 'fog', []],
    ['我比较喜欢灯塔那个', '灯塔', []],
    ['my aunt adored the fog one, she wants a poster', 'fog', ['aunt', 'adored', 'poster']],
    ['the tower, it was snowy', 'tower', ['snowy']],
    ['we toppled the tower', 'tower', ['toppled']],
    ['the fog one looks great, upscale it', 'fog', []],
    ['the little tower', 'tower', ['little']],
    ['take the tower one and add a dragon', 'tower', ['dragon']],
  ])('finds in %j the word %j, and passes over %j', (reference, word, passedOver) => {
    const interpretation = firstReading(reference);
    expect([textsOf(interpretation.pattern), interpretation.passedOver]).toEqual([
      [word],
      passedOver,
    ]);
    expect(interpretation.history).toBeUndefined();
  });

  it.each([
    'I want dragons in the fog',
    'show me dragons eating the tower',
    'honestly I fancy the red tower',
    'my aunt adored the red tower, she wants a poster',
    'the tower, at night',
    'the dragons I made today',
    "show me yesterday's dragon",
    'before I added the dragon',
    'the shape one',
    'the one with the flag',
    '红色灯塔那张很不错',
  ])('has none for %j, which describes what no prompt has', (reference) => {
    expect(firstReading(reference)).toBeUndefined();
  });

  it.each([
    ['the flux one', { field: 'model', value: 'flux' }],
    ['fog on dreamshaper', { field: 'model', value: 'dreamshaper' }],
    ['with the ink lora', { field: 'lora', value: 'ink' }],
    ['the tower, not flux', { field: 'model', negated: true }],
    ['without any lora', { field: 'lora', value: '', negated: true }],
    ['the art pick', { labels: ['art-pick'] }],
    ['the one I tagged', { labels: ['art-pick'] }],
  ])('finds a name in %j', (reference, filter) => {
    expect(firstReading(reference).filters).toMatchObject([filter]);
  });

  it.each([
    ['before I added fog', 'entered', -1],
    ['the fog, just before I added it', 'entered', -1],
    ['where the fog appears', 'entered', 0],
    ['where I removed the fog', 'left', 0],
    ['before the fog was gone', 'left', -1],
    ['after replacing the rainbow with fog', 'entered', 0],
    ['two steps before the fog', 'entered', -2],
    ['antes de tirar o fog', 'left', -1],
  ])('reads %j as history', (reference, event, steps) => {
    const { history } = firstReading(reference);
    expect([history.event, history.steps, textsOf(history.anchor.pattern)]).toEqual([
      event,
      steps,
      ['fog'],
    ]);
  });

  it('reads any row of words, or refuses it with a message for the caller', () => {
    const listed = [ENGLISH, PORTUGUESE, CHINESE].flatMap(({ words }) => Object.values(words));
    const words = fc.oneof(
      fc.constantFrom(
        ...listed
          .join(' ')
          .split(/\s+/)
          .map((word) => word.replaceAll('_', ' ')),
      ),
      fc.constantFrom(
        'fog',
        'flux',
        '3',
        '0',
        '99999999999',
        '1.5',
        ',',
        '@x',
        'on:',
        'May',
        'seed:1',
      ),
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(words, { minLength: 1, maxLength: 8 }), (row) => {
        try {
          const periods = interpretations(row.join(' '), PROMPTS, NAMES).flatMap(
            ({ filters }) => filters,
          );
          expect(periods.flatMap(({ from, to }) => [+(from ?? 0), +(to ?? 0)])).not.toContain(NaN);
        } catch (error) {
          if (error.name !== 'PentimentoError') throw error;
        }
      }),
      { seed: 13, numRuns: 2000 },
    );
  });
});
