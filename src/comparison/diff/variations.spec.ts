import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { findVariations } from './variations.js';
import { diffWorkflows } from './workflow-diff.js';
import { edited, graphOf, TEXT_TO_IMAGE as BASE, withLoras } from './workflow/graphs.fixture.js';

const recipe = (fields = {}) => ({
  prompt: 'a heron',
  dimensions: { width: 512, height: 512 },
  parameters: {},
  ...fields,
});
const table = (recipes, workflows) => {
  const { varying, values } = findVariations(recipes.map(recipe), workflows);
  return Object.fromEntries(varying.map((name) => [name, values.map((each) => each[name])]));
};
const prompts = (...texts) => table(texts.map((prompt) => ({ prompt })));
const settings = (...all) => table(all.map((parameters) => ({ parameters })));

describe('prompts', () => {
  it.each([
    [
      ['a cat in snow', 'a dog in snow', 'a fox in snow'],
      { 'prompt: cat | dog | fox': ['cat', 'dog', 'fox'] },
    ],
    [['an owl', 'an owl, fog', 'an owl, rain'], { 'prompt: fog | rain': [null, 'fog', 'rain'] }],
    [
      ['portrait of a cat, oil', 'portrait of a cat, ink', 'portrait of a dog, oil'],
      { 'prompt: cat | dog': ['cat', 'cat', 'dog'], 'prompt: oil | ink': ['oil', 'ink', 'oil'] },
    ],
    [['公園で遊ぶ犬', '公園で遊ぶ猫'], { 'prompt: 犬 | 猫': ['犬', '猫'] }],
    [['owl', 'castle', ''], { prompt: ['owl', 'castle', null] }],
    [['an owl', 'an owl'], {}],
  ])('%j vary by their phrases', (texts, expected) => {
    expect(prompts(...texts)).toEqual(expected);
  });

  it('that differ in words always get different values', () => {
    const prompt = fc
      .array(fc.constantFrom('owl', 'a', 'red', 'fog,', 'in', 'snow,'), { maxLength: 8 })
      .map((words) => words.join(' '));
    const property = fc.property(fc.array(prompt, { minLength: 2, maxLength: 5 }), (texts) => {
      const { values } = findVariations(texts.map((text) => recipe({ prompt: text })));
      const wordsOf = (text) => (text.match(/\w+/g) ?? []).join(' ');
      for (const [at, text] of texts.entries()) {
        if (wordsOf(text) !== wordsOf(texts[0])) expect(values[at]).not.toEqual(values[0]);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });

  it('of edits are given whole', () => {
    const edits = ['make it red', 'make it blue'].map((prompt) => ({ prompt, operation: 'edit' }));
    expect(table(edits)).toEqual({ prompt: ['make it red', 'make it blue'] });
  });
});

describe('settings', () => {
  it('are listed only where they differ', () => {
    expect(
      settings(
        { seed: 1, steps: 20, hires: { scale: 2 }, loras: [{ name: 'ink', weight: 0.5 }] },
        { seed: '1', steps: 30, negativePrompt: 'blur' },
      ),
    ).toEqual({
      negativePrompt: [null, 'blur'],
      'lora: ink': [0.5, null],
      steps: [20, 30],
      'hires.scale': [2, null],
    });
  });

  it('count a model and its hash as one change, unless only the hash tells two apart', () => {
    const model = (name, hash) => ({ model: name, 'Model hash': hash, Hashes: { model: hash } });
    expect(settings(model('a', '1f'), model('b', '2e'))).toEqual({ model: ['a', 'b'] });
    expect(settings(model('a', '1f'), model('a', '2e'))).toHaveProperty('Model hash');
  });

  it.each([
    [['ink:0.4', 'ink:0.8'], { 'lora: ink': [0.4, 0.8] }],
    [['ink:1', 'fog:1', 'oil:1'], { lora: ['ink', 'fog', 'oil'] }],
    [['ink:1', 'fog:1', 'fog:2'], { lora: ['ink', 'fog', 'fog'], 'lora weight': [1, 1, 2] }],
  ])('count the LoRA tags %j once', (tags, expected) => {
    const recipes = tags.map((tag) => ({
      prompt: `a heron <lora:${tag}>`,
      parameters: { 'Lora hashes': tag.slice(0, 3) },
    }));
    expect(table(recipes)).toEqual(expected);
  });

  it('keep secrets and home folders out', () => {
    expect(
      settings(
        { api_key: 'one', vae: '/home/alice/a.pt' },
        { api_key: 'two', vae: '/home/alice/b.pt' },
      ),
    ).toEqual({ api_key: ['(hidden)', '(hidden)'], vae: ['a.pt', 'b.pt'] });
  });

  it('are capped, with a warning', () => {
    const many = (value) =>
      Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`k${at}`, value]));
    const { varying, warnings } = findVariations(
      [1, 2].map((n) => recipe({ parameters: many(n) })),
    );
    expect([varying.length, warnings]).toEqual([100, [expect.stringContaining('150')]]);
  });
});

it('workflows add what no other column shows', () => {
  const graphs = [
    BASE,
    edited(withLoras(['ink', 1]), { sampler: { steps: 30 }, good: { text: 'a crane' } }),
    edited(BASE, {
      empty: { batch_size: 2 },
      sharp: ['Sharpen', { image: ['decode'] }],
      save: { images: ['sharp'] },
    }),
  ].map((specs) => graphOf(specs));
  const recipes = [
    { parameters: { steps: 20 } },
    { prompt: 'a crane', parameters: { steps: 30, loras: [{ name: 'ink', weight: 1 }] } },
    { parameters: { steps: 20 } },
  ];
  expect(
    table(
      recipes,
      graphs.map((graph) => diffWorkflows(graphs[0], graph).changes),
    ),
  ).toEqual({
    'prompt: heron | crane': ['heron', 'crane', 'heron'],
    'lora: ink': [null, 1, null],
    steps: [20, 30, 20],
    'EmptyLatentImage batch_size': [null, null, 2],
    Sharpen: [null, null, true],
  });
});
