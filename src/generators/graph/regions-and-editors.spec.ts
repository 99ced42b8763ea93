import { describe, expect, it } from '@jest/globals';
import {
  comfyGraph,
  encode,
  node,
  pngWith,
  readComfy,
  sampler,
  string,
} from '../generator-file.fixture.js';
import { readGeneration } from '../read-generation.js';

const INK = [{ name: 'ink.safetensors', weight: 0.6 }];
const LOADED = { model: ['loader', 0], clip: ['loader', 1] };
const promptFrom = (text) => readComfy({ text, good: encode(['text', 0]) });

describe('JSON in a text input', () => {
  const ink = { name: 'Ink', lora: 'ink.safetensors', weight: 0.6 };
  const off = { name: 'old', weight: 1, enabled: false };

  it.each([
    ['WeiLinPromptUI', { positive: 'a heron', lora_str: [ink], temp_lora_str: [{ lora: 'old' }] }],
    ['WeiLinPromptUI', { positive: { prompt: 'a heron', lora: [ink] } }],
    [
      'PromptStudio',
      { text: [{ text: 'a heron' }, { text: 'fog', on: false }], loras: [ink, off] },
    ],
    ['LoraGallery', { text: 'a heron', selection: [{ file: 'ink.safetensors', strength: 0.6 }] }],
  ])('gives the prompt and LoRAs of %s (%#)', (type, held) => {
    const texts = Object.entries(held).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]);
    const { prompt, parameters } = readComfy({
      good: node(type, { ...Object.fromEntries(texts), ...LOADED }),
      sampler: sampler({ model: ['good', 1] }),
    });
    expect([prompt, parameters.loras]).toEqual(['a heron', INK]);
    expect(JSON.stringify(parameters)).not.toContain('old');
  });

  it('takes no LoRAs from an editor that is given no model', () => {
    const editor = node('WeiLinPromptUI', { positive: 'a heron', lora_str: JSON.stringify([ink]) });
    const { prompt, parameters } = promptFrom(editor);
    expect([prompt, parameters.loras]).toEqual(['a heron', undefined]);
  });

  it('stays whole where the model is prompted with it', () => {
    const json = '{"prompt": "a heron", "light": "dawn"}';
    expect(readComfy({ good: encode(json) }).prompt).toBe(json);
    expect(promptFrom(string(json)).prompt).toBe(json);
  });
});

it.each([
  [
    [
      { text: 'inkwash', active: true },
      { text: 'seal', active: false },
    ],
    'inkwash, a heron',
  ],
  ['[{"text": "inkwash", "active": true, "strength": 0.8}]', '(inkwash:0.80), a heron'],
  [
    [
      {
        text: 'a, b',
        active: true,
        items: [
          { text: 'a', active: false },
          { text: 'b', active: true },
        ],
      },
    ],
    'b, a heron',
  ],
  [[], 'a heron'],
])('puts the trigger words that are on before the text (%#)', (words, prompt) => {
  const toggle = node('TriggerWord Toggle (LoraManager)', {
    allow_strength_adjustment: true,
    toggle_trigger_words: { __value__: words },
  });
  const good = node('Prompt (LoraManager)', { text: 'a heron', trigger_words1: ['toggle', 0] });
  expect(readComfy({ toggle, good })).toMatchObject({ prompt, warnings: [] });
});

describe('replaced text', () => {
  const STRING_FUNCTION = {
    action: 'replace',
    tidy_tags: 'yes',
    text_a: 'a X , fog',
    text_c: 'heron',
  };

  it.each([
    ['StringFunction|pysssss', { ...STRING_FUNCTION, text_b: 'X' }],
    ['StringFunction|pysssss', { ...STRING_FUNCTION, text_b: '/X/' }],
    ['StringFunction|pysssss', { ...STRING_FUNCTION, text_a: 'a THING, fog', text_b: '/TH\\w+/' }],
    [
      'RegexReplace',
      { string: 'heron a, fog', regex_pattern: '(\\w+) (a)', replace: '\\2 \\g<1>' },
    ],
    ['RegexReplace', { string: 'a fog, fog', regex_pattern: 'f.g', replace: 'heron', count: 1 }],
    ['JWStringReplace', { source: 'a X, fog', to_replace: 'X', replace_with: 'heron' }],
    ['Text Replace', { input_text: 'a X, fog', find_text: 'X', replace_text: 'heron' }],
    [
      'RegexReplace',
      { string: 'a X, fog', regex_pattern: 'x', replace: 'heron', case_insensitive: true },
    ],
  ])('is worked out for %s (%#)', (type, inputs) => {
    expect(promptFrom(node(type, inputs))).toMatchObject({ prompt: 'a heron, fog', warnings: [] });
  });

  it('is left as it went in, with a warning, where its pattern needs Python itself', () => {
    expect(
      promptFrom(node('StringFunction|pysssss', { ...STRING_FUNCTION, text_b: '/(?<=a )X/' })),
    ).toMatchObject({
      prompt: 'a X , fog',
      warnings: [expect.stringContaining('may have changed')],
    });
  });
});

describe('regional prompts', () => {
  const parts = { fox: encode('a fox'), owl: encode('an owl') };
  const patched = { sampler: sampler({ model: ['patch', 0] }) };
  const pipe = (id) => ({
    [`${id} pipe`]: node('ToBasicPipe', { ...LOADED, positive: [id, 0], negative: ['bad', 0] }),
    [`${id} sampler`]: node('KSamplerAdvancedProvider', { cfg: 5, basic_pipe: [`${id} pipe`, 0] }),
    [`${id} region`]: node('RegionalPrompt', { advanced_sampler: [`${id} sampler`, 0] }),
  });

  it.each([
    {
      ...patched,
      patch: node('AttentionCouplePPM', {
        ...LOADED,
        base_cond: ['good', 0],
        cond_1: ['fox', 0],
        cond_2: ['owl', 0],
      }),
    },
    {
      ...patched,
      patch: node('AttentionCouple', { ...LOADED, base_prompt: ['good', 0], regions: ['all', 0] }),
      all: node('AttentionCoupleRegions', { region_1: ['left', 0], region_2: ['right', 0] }),
      left: node('AttentionCoupleRegion', { cond: ['fox', 0] }),
      right: node('AttentionCoupleRegion', { cond: ['owl', 0] }),
    },
    {
      sampler: sampler({ positive: ['couple', 1], negative: ['couple', 2] }),
      couple: node('Comfy Couple', {
        positive_1: ['good', 0],
        positive_2: ['both', 0],
        negative: ['bad', 0],
      }),
      both: node('ConditioningCombine', { conditioning_1: ['fox', 0], conditioning_2: ['owl', 0] }),
    },
    {
      ...pipe('good'),
      ...pipe('fox'),
      ...pipe('owl'),
      all: node('CombineRegionalPrompts', {
        regional_prompts1: ['fox region', 0],
        regional_prompts2: ['owl region', 0],
      }),
      sampler: node('RegionalSampler', {
        seed: 7,
        steps: 20,
        base_sampler: ['good sampler', 0],
        regional_prompts: ['all', 0],
      }),
    },
  ])('follow the base, one a line (%#)', (changes) => {
    expect(readComfy({ ...parts, ...changes })).toMatchObject({
      prompt: 'a heron\na fox\nan owl',
      parameters: { negativePrompt: 'blur', seed: 7, model: 'base.safetensors' },
    });
  });

  it('are not taken from a patch that steers away from its text', () => {
    const patch = node('WanVideoNAG', { ...LOADED, conditioning: ['fox', 0] });
    expect(readComfy({ ...parts, ...patched, patch }).prompt).toBe('a heron');
  });
});

describe('of two saved branches', () => {
  const branches = (first, second) =>
    comfyGraph({
      save: node('SaveImage', { images: ['sampler', 0], ...first }),
      ink: node('LoraLoader', { ...LOADED, lora_name: 'ink.safetensors', strength_model: 0.6 }),
      boat: encode('a boat'),
      other: sampler({ seed: 8, positive: ['boat', 0], model: ['ink', 0] }),
      saveOther: node('SaveImage', { images: ['other', 0], ...second }),
    });
  const prefix = (filename_prefix) => ({ filename_prefix });

  it.each([
    [prefix('a/img'), prefix('b/img'), 'C:\\out\\b\\img_00001_.png', 'a boat'],
    [prefix('a/img'), prefix('b/img'), 'a/img_00001_.png', 'a heron'],
    [prefix('a/img'), prefix('img'), '/comfy/output/img_00001_.png', 'a boat'],
    [prefix('a/%date%/img'), prefix('b/%date%/img'), 'b/2026-01-05/img_00001_.png', 'a boat'],
    [{ filename: '%time', path: 'a' }, { filename: '%time', path: './b/' }, 'b/1200.png', 'a boat'],
  ])('the folder tells which this is (%#)', (first, second, path, prompt) => {
    const image = pngWith({ prompt: branches(first, second) });
    expect(readGeneration(image, [], path)).toMatchObject({ prompt, warnings: [] });
  });

  it.each([
    ['a boat\nSteps: 20, Seed: 8', INK],
    ['a heron\nSteps: 20, Seed: 7', undefined],
  ])("the saver's text tells which this is (%#)", (parameters, loras) => {
    const read = readGeneration(
      pngWith({ prompt: branches(prefix('a'), prefix('b')), parameters }),
    );
    expect([read.parameters.loras, read.warnings]).toEqual([loras, []]);
  });
});
