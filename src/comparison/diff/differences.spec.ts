import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { describeChange, findDifferences } from './differences.js';

const recipe = (fields = {}) => ({
  prompt: 'a cat',
  dimensions: { width: 512, height: 512 },
  parameters: {},
  ...fields,
});
const compare = (from, to, pictures = 'different') =>
  findDifferences(recipe(from), recipe(to), pictures);
const settings = (from, to) => compare({ parameters: from }, { parameters: to });

describe('dimensions', () => {
  it('are given even when they are the same', () => {
    expect(compare({}, {})).toMatchObject({
      dimensionsChanged: false,
      dimensionsDetail: { width: { from: 512, to: 512 }, height: { from: 512, to: 512 } },
    });
    expect(compare({}, { dimensions: { width: 512, height: 768 } })).toMatchObject({
      dimensionsChanged: true,
      dimensionsDetail: { height: { from: 512, to: 768 } },
    });
  });
});

describe('parameters', () => {
  it.each([
    [{ steps: 20, cfg: 7 }, { cfg: 7, steps: 30 }, { steps: { from: 20, to: 30 } }],
    [{ lora: { strength: 1 } }, { lora: { strength: 2 } }, { 'lora.strength': { from: 1, to: 2 } }],
    [{ 'a.b\\': 1 }, { 'a.b\\': 2 }, { 'a\\.b\\\\': { from: 1, to: 2 } }],
    [{ tags: [1, 2] }, { tags: [2, 1] }, { tags: { from: [1, 2], to: [2, 1] } }],
    [{ list: [{ a: 1, b: 2 }] }, { list: [{ b: 2, a: 1 }] }, {}],
    [{ seed: 42, hires: { noise_seed: 7 } }, { seed: '42', hires: { noise_seed: '7' } }, {}],
    [{ steps: 42 }, { steps: '42' }, { steps: { from: 42, to: '42' } }],
    [{}, { constructor: 1 }, { constructor: { from: null, to: 1 } }],
    [{}, { lora: { name: 'ink' } }, { lora: { from: null, to: { name: 'ink' } } }],
  ])('%j to %j', (from, to, detail) => {
    const { parametersDetail, parametersChanged } = settings(from, to);
    expect(parametersDetail).toEqual(detail);
    expect(parametersChanged).toBe(Object.keys(detail).length > 0);
  });

  it('tell a missing value from null', () => {
    expect(settings({ gone: null, kept: null }, { kept: 1, fresh: null })).toMatchObject({
      parametersAdded: ['fresh'],
      parametersRemoved: ['gone'],
    });
  });

  it('turn the first object into the second', () => {
    const key = fc.constantFrom('a', 'b', 'a.b', '.', '\\', '\\.', '', '__proto__', 'toString');
    const { object } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(null, 1, '1', [], [1]), tie('object')),
      object: fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
    }));
    const sorted = (value) =>
      value && typeof value === 'object' && !Array.isArray(value)
        ? {
            entries: Object.keys(value)
              .sort()
              .map((name) => [name, sorted(value[name])]),
          }
        : value;

    const property = fc.property(object, object, (from, to) => {
      const { parametersDetail, parametersRemoved } = JSON.parse(
        JSON.stringify(settings(from, to)),
      );
      const patched = JSON.parse(JSON.stringify(from));
      for (const [path, change] of Object.entries(parametersDetail)) {
        const keys = [...`${path}.`.matchAll(/((?:\\.|[^.\\])*)\./g)].map(([, name]) =>
          name.replace(/\\(.)/g, '$1'),
        );
        const last = keys.pop();
        const parent = keys.reduce((inner, name) => inner[name], patched);
        if (parametersRemoved.includes(path)) Reflect.deleteProperty(parent, last);
        else Object.defineProperty(parent, last, { value: change.to, enumerable: true });
      }
      expect(sorted(patched)).toEqual(sorted(to));
      expect(settings(to, patched).parametersChanged).toBe(false);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});

describe('the negative prompt', () => {
  it('is compared like a prompt, only when it changed', () => {
    expect(settings({}, { negativePrompt: 'blur, text' }).negativePromptDiff).toEqual({
      added: ['blur', 'text'],
      removed: [],
      modified: [],
    });
    const same = { negativePrompt: 'blur' };
    expect(settings(same, same)).not.toHaveProperty('negativePromptDiff');
    expect(settings(same, { negativePrompt: 3 })).not.toHaveProperty('negativePromptDiff');
  });
});

describe('the change in words', () => {
  it.each([
    [{}, {}, 'no recorded change'],
    [{}, { prompt: 'a  cat' }, 'changed the spacing of the prompt'],
    [{}, { prompt: 'a dog, fog' }, 'replaced "cat" with "dog"; added "fog"'],
    [{ prompt: 'owl, ink, 4k, hd, fog' }, { prompt: 'owl' }, 'removed "ink", "4k" and 2 more'],
    [{ prompt: '4k, red kite' }, { prompt: 'red kite, 4k' }, 'moved "4k"'],
    [
      { prompt: 'cat chasing dog' },
      { prompt: 'dog chasing cat' },
      'reordered "cat chasing dog" as "dog chasing cat"',
    ],
    [
      {},
      { prompt: 'a cat, seen through the window of an old lighthouse' },
      'added "seen through the window of an old…"',
    ],
    [{}, { dimensions: { width: 768, height: 512 } }, 'size 512×512 → 768×512'],
    [{}, { parameters: { negativePrompt: 'blur' } }, 'negative prompt: added "blur"'],
    [
      { parameters: { seed: 1, cfg: 7 } },
      { parameters: { seed: 2, vae: 'ema', steps: 9, eta: 0 } },
      'seed 1 → 2; cfg unset; vae set to ema; 2 more settings',
    ],
    [{}, { prompt: `a cat, ${'🌙'.repeat(30)}` }, `added "${'🌙'.repeat(19)}…"`],
    [{}, { parameters: { note: 'x\n\u001b[2J' } }, 'note set to x [2J'],
  ])('%j to %j', (from, to, line) => {
    expect(describeChange(recipe(from), recipe(to))).toBe(line);
  });

  it('names one edit in a very long prompt, and only notes many', () => {
    const prompt = Array.from({ length: 2000 }, (_, i) => `tag${i}`).join(', ');
    const line = (to) => describeChange(recipe({ prompt }), recipe({ prompt: to }));
    expect(line(prompt.replace('tag900,', 'tag9x,'))).toBe('replaced "tag900" with "tag9x"');
    expect(line(`owl, ${prompt}, fog`)).toBe('edited the prompt in many places');
  });

  it('is a sentence in the summary', () => {
    expect(compare({}, { prompt: 'a cat, fog' }).summary).toBe('Added "fog".');
    expect(settings({ cfg: 7 }, { cfg: 9 }).summary).toBe('Same prompt; cfg 7 → 9.');
    expect(compare({}, {}).summary).toBe('No recorded change.');
  });
});

describe('warnings', () => {
  const base = { parameters: { seed: 1, model: 'one' } };

  it.each([
    [
      { prompt: 'a dog', parameters: { seed: 2, model: 'one' } },
      'different',
      /^The seed changed along/,
    ],
    [
      { prompt: 'a dog', parameters: { seed: 2, model: 'two' } },
      'unknown',
      /^The seed and model changed/,
    ],
    [base, 'different', /^The pictures differ though nothing recorded does/],
    [{ ...base, prompt: 'a dog' }, 'same', /same picture/],
  ])('%j with %s pictures', (to, pictures, warning) => {
    expect(compare(base, to, pictures).warnings).toEqual([expect.stringMatching(warning)]);
  });

  it.each([
    [{ ...base, prompt: 'a dog' }, 'different'],
    [{ parameters: { seed: 2, model: 'one' } }, 'different'],
    [base, 'same'],
    [base, 'unknown'],
  ])('has none for %j with %s pictures', (to, pictures) => {
    expect(compare(base, to, pictures).warnings).toEqual([]);
  });
});
