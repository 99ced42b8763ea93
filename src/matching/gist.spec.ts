import { describe, expect, it } from '@jest/globals';
import { bestMatches } from './index/best-match.js';
import { memoryIndex, sessionOf } from './index/memory-index.fixture.js';
import { parseQuery } from './query.js';

const PROMPTS = ['a tower', 'a tower in fog', 'rainbow', 'a champion', '海边的灯塔', 'delicate'];

async function resolve(text, quoted = false, prompts = PROMPTS) {
  const [best] = await bestMatches(memoryIndex(sessionOf(prompts)), parseQuery(text, quoted));
  return best;
}

describe("a reference's gist", () => {
  it.each([
    ['honestly I fancy the fog', 1],
    ['hmm can we perhaps revive the fog', 1],
    ['I would like to admire the fog', 1],
    ['go back to when we first added the fog', 1],
    ['I think the one with fog turned out way better', 1],
    ['use the fog as a starting point', 1],
    ['I liked the fog a lot more', 1],
    ['a do fog ficou ótima, usa ela', 1],
    ['same as the fog one', 1],
    ['the fog one lol', 1],
    ['the fog one, I forget which number', 1],
    ['honestly I fancy the one without fog or rainbow, with a tower', 0],
    ['bora resgatar a do fog', 1],
    ['eu gostei mais da que tinha fog, se faz favor', 1],
    ['我比较喜欢灯塔那个', 4],
    ['灯塔那张很不错', 4],
  ])('finds %j, as a guess', async (text, index) => {
    const best = await resolve(text);
    expect(best.index).toBe(index);
    expect(best.score).toBeLessThan(0.5);
  });

  it.each([
    'I want dragons in the fog',
    'I want stairs to the tower',
    'show me dragons eating the tower',
    'honestly I fancy the red tower',
    'the tower, I want snow',
    'the tower, it was snowy',
    'the tower, at night',
    'we demolished the tower',
    'go back to when we lose the fog',
    'over the rainbow',
    'lol champion',
    'the tower with ai',
    'honestly I fancy the cat',
    'I never wanted the fog one',
    'menos aquela do fog',
    'the tower one, straight down',
    'the fog one, first',
    '灯塔那张下雪了',
    '灯塔那张是红色',
    '红色灯塔那张很不错',
  ])('keeps what describes in %j', async (text) => {
    expect(await resolve(text)).toBeUndefined();
  });

  it('gives way to a prompt that has every word', async () => {
    const prompts = ['i fancy the fog', 'fog'];
    expect(await resolve('I fancy the fog', false, prompts)).toMatchObject({ index: 0, score: 1 });
  });

  it('is not taken of quoted text', async () => {
    expect(await resolve('I fancy the fog', true)).toBeUndefined();
  });
});
