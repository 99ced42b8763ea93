import { describe, expect, it } from '@jest/globals';
import { describeChange, findDifferences } from './differences.js';
import { findInstructions } from './instructions.js';
import { findVariations } from './variations.js';
import { diffWorkflows } from './workflow-diff.js';
import { TEXT_TO_IMAGE as BASE, edited, graphOf, withLoras } from './workflow/graphs.fixture.js';

const recipe = (fields = {}) => ({
  prompt: 'a heron',
  dimensions: { width: 512, height: 512 },
  parameters: {},
  ...fields,
});
const loras = (...pairs) => ({
  parameters: { loras: pairs.map(([name, weight]) => ({ name, weight })) },
});
const picture = (role, fileName, imageHash = null) => ({
  role,
  fileName,
  imageHash,
  sessionId: null,
  index: null,
  matchedBy: null,
});
const compare = (from, to) => findDifferences(recipe(from), recipe(to), 'different');

describe('LoRAs', () => {
  it('are compared by name, whatever their order and extension', () => {
    const { loraChanges, summary } = compare(
      loras(['ink', 0.6], ['fog', 1], ['old', 1]),
      loras(['sdxl/new.safetensors', 0.5], ['fog.safetensors', 1], ['ink', 0.8000000000000003]),
    );
    expect(loraChanges).toEqual([
      { name: 'ink', from: 0.6, to: 0.8000000000000003 },
      { name: 'old', from: 1, to: null },
      { name: 'sdxl/new.safetensors', from: null, to: 0.5 },
    ]);
    expect(summary).toBe(
      'Same prompt; LoRA ink 0.6 → 0.8; removed LoRA old; added LoRA new at 0.5.',
    );
  });

  it('show every change, also beside that of another LoRA', () => {
    const given = (clipWeight, weight) => ({
      parameters: {
        loras: [
          { name: 'ink', weight: 0.8, clipWeight },
          { name: 'b', weight },
        ],
      },
    });
    expect(compare(given(1, 1), given(0.2, 0.5))).toMatchObject({
      loraChanges: [
        { name: 'ink', from: 0.8, to: 0.8, settings: { clipWeight: { from: 1, to: 0.2 } } },
        { name: 'b', from: 1, to: 0.5 },
      ],
      summary: 'Same prompt; LoRA ink clipWeight 1 → 0.2; LoRA b 1 → 0.5.',
    });
    expect(findVariations([recipe(given(1, 1)), recipe(given(0.2, 0.5))]).values).toEqual([
      { 'lora: ink clipWeight': 1, 'lora: b': 1 },
      { 'lora: ink clipWeight': 0.2, 'lora: b': 0.5 },
    ]);
  });

  it('show a new weight though a tag names them and the prompt changed elsewhere', () => {
    const tagged = (word, weight) => ({
      prompt: `<lora:ink:1>, ${word}`,
      ...loras(['ink', weight]),
    });
    expect(compare(tagged('fog', 1), tagged('rain', 0.5)).summary).toBe(
      'Replaced "fog" with "rain"; LoRA ink 1 → 0.5.',
    );
  });

  it("show a graph's strength on CLIP though another LoRA changed by the same numbers", () => {
    const loader = { kind: 'changed', node: 'LoraLoader', title: null, from: 1, to: 0.5 };
    const changes = [
      { ...loader, nth: 1, input: 'strength_clip' },
      { ...loader, nth: 2, input: 'strength_model' },
      { ...loader, nth: 2, input: 'strength_clip' },
    ];
    const pair = [1, 0.5].map((weight) => recipe(loras(['ink', 1], ['b', weight])));
    expect(describeChange(...pair, { changes, warnings: [] })).toBe(
      'LoRA b 1 → 0.5; LoraLoader #1 strength_clip 1 → 0.5',
    );
    expect(findVariations(pair, [[], changes]).varying).toEqual([
      'lora: b',
      'LoraLoader #1 strength_clip',
    ]);
  });

  it('are not read from tags in ComfyUI, where a tag loads nothing', () => {
    const tagged = { prompt: 'a heron <lora:ink:1>', source: { generator: 'comfyui' } };
    expect(compare({ ...tagged, ...loras(['ink', 1]) }, tagged).loraChanges).toEqual([
      { name: 'ink', from: 1, to: null },
    ]);
  });

  it('are read from tags, and then named once', () => {
    expect(compare({}, { prompt: 'a heron <lora:ink:0.6>' })).toMatchObject({
      loraChanges: [{ name: 'ink', from: null, to: 0.6 }],
      summary: 'Added "<lora:ink:0.6>".',
    });
  });
});

describe('numbers in words', () => {
  it.each([
    [0.8000000000000003, '0.8'],
    [0.800000011920929, '0.8'],
    [0.123456789, '0.123456789'],
    [9007199254740991, '9007199254740991'],
    [[0.30000000000000004], '[0.3]'],
  ])('show %j as %s', (eta, text) => {
    expect(describeChange(recipe(), recipe({ parameters: { eta } }))).toBe(`eta set to ${text}`);
  });
});

describe('a workflow in words', () => {
  const skipping = edited(BASE, {
    skip: ['CLIPSetLastLayer', { layer: -2, clip: ['loader', 1] }, 'Clip skip'],
    good: { clip: ['skip'] },
  });

  it.each([
    [BASE, {}, 'no recorded change'],
    [edited(BASE, { decode: { tile: 64 } }), {}, 'VAEDecode tile set to 64'],
    [
      edited(BASE, { good: { text: 'a crane' } }),
      { prompt: 'a crane' },
      'replaced "heron" with "crane"',
    ],
    [edited(BASE, { sampler: { seed: 8 } }), { parameters: { seed: 8 } }, 'seed 7 → 8'],
    [skipping, { parameters: { seed: 7, CLIPSetLastLayer: { layer: -2 } } }, 'added Clip skip'],
    [
      withLoras(['ink', 1]),
      { parameters: { seed: 7, loras: [{ name: 'ink' }] } },
      'added LoRA ink at 1',
    ],
    [
      edited(BASE, { sampler: { negative: ['good'] } }),
      {},
      'rewired KSampler negative, removing CLIPTextEncode #1',
    ],
  ])('tells each edit once: %#', (specs, fields, line) => {
    const workflow = diffWorkflows(graphOf(BASE), graphOf(specs));
    const before = recipe({ parameters: { seed: 7 } });
    expect(describeChange(before, { ...before, ...fields }, workflow)).toBe(line);
  });

  it('does not claim that nothing changed when the graphs were not compared', () => {
    expect(describeChange(recipe(), recipe(), { warnings: ['lost'] })).toMatch(/not compared/);
  });
});

describe('input pictures and revised prompts', () => {
  const [cat, dog] = [picture('reference', 'cat.png', 'aa'), picture('reference', 'dog.png', 'bb')];

  it.each([
    [[cat], [{ ...cat, fileName: 'copy.png' }], 'No recorded change.'],
    [[cat], [dog], 'Same prompt; reference picture cat.png → dog.png.'],
    [[cat], [{ ...cat, imageHash: 'cc' }], 'Same prompt; reference picture changed.'],
    [[cat, dog], [dog], 'Same prompt; removed reference picture cat.png.'],
    [[], [picture('mask', 'sky.png')], 'Same prompt; added mask picture sky.png.'],
  ])('%#', (from, to, summary) => {
    expect(compare({ inputs: from }, { inputs: to }).summary).toBe(summary);
  });

  it('count a changed order, since an instruction may refer to it', () => {
    expect(compare({ inputs: [cat, dog] }, { inputs: [dog, cat] }).inputChanges).toHaveLength(2);
  });

  it('tell a new revision of the same prompt', () => {
    expect(
      compare({ revisedPrompt: 'a grey heron' }, { revisedPrompt: 'a blue heron' }),
    ).toMatchObject({
      revisedPromptDiff: { added: [], removed: [], modified: ['grey → blue'] },
      summary: 'Same prompt; revised prompt: replaced "grey" with "blue".',
      warnings: [],
    });
  });
});

describe('a source picture', () => {
  const first = recipe({ image: { hash: 'aa' }, source: { fileName: 'heron.png' } });
  const made = (operation, source) => recipe({ operation, inputs: [source] });
  const byHash = picture('source', 'heron.png', 'aa');
  const byName = { ...picture('source', 'heron.png'), matchedBy: 'name' };

  it('is not named when the operation implies it', () => {
    expect(describeChange(first, made('upscale', byHash))).toBe('upscaled');
    expect(describeChange(first, made('inpaint', byName))).toBe('inpainted');
    expect(findDifferences(first, made('upscale', byHash), 'different')).toMatchObject({
      summary: 'Upscaled.',
      inputChanges: [{ role: 'source', to: byHash }],
    });
  });

  it('is named when it is another picture, or the only change', () => {
    const other = picture('source', 'crane.png', 'bb');
    expect(describeChange(first, made('upscale', other))).toBe(
      'upscaled; added source picture crane.png',
    );
    expect(describeChange({ ...first, ...made('img2img', other) }, made('img2img', byHash))).toBe(
      'source picture crane.png → heron.png',
    );
  });
});

describe('edits', () => {
  const edit = (prompt, source) =>
    recipe({ prompt, operation: 'edit', inputs: source ? [picture('source', null, source)] : [] });
  const [root, dark, hat] = [recipe(), edit('make the sky darker'), edit('add a hat')];
  const upscale = recipe({ prompt: '', operation: 'upscale' });

  it.each([
    [root, dark, 'applied "make the sky darker"'],
    [dark, hat, 'applied "add a hat"'],
    [dark, edit(dark.prompt), 'applied "make the sky darker"'],
    [edit('add a hat', 'aa'), edit('add a cap', 'aa'), 'undid "add a hat"; applied "add a cap"'],
    [edit('add a hat', 'aa'), edit('add a hat', 'aa'), 'retried "add a hat"'],
    [{ ...dark, inputs: [picture('reference', 'sky.png')] }, hat, 'applied "add a hat"'],
    [dark, upscale, 'upscaled'],
    [dark, recipe({ prompt: 'a crane' }), 'undid "make the sky darker"; prompt "a crane"'],
  ])('read as their instructions in a list: %#', (parent, child, line) => {
    expect(describeChange(parent, child)).toBe(line);
  });

  it.each([
    [[root], [root, dark, hat], 'Applied "make the sky darker" and "add a hat".'],
    [[root, dark, hat], [root], 'Undid "add a hat" and "make the sky darker".'],
    [[dark, hat], [dark, edit('add fog')], 'Undid "add a hat"; applied "add fog".'],
    [[root], [root, dark, upscale], 'Applied "make the sky darker"; upscaled.'],
    [
      [root, hat],
      [root, recipe({ prompt: 'a crane' }), dark],
      'Undid "add a hat"; replaced "heron" with "crane"; applied "make the sky darker".',
    ],
  ])('are undone and applied between two branches: %#', (first, second, summary) => {
    const instructions = findInstructions([first, second]);
    expect(
      findDifferences(first.at(-1), second.at(-1), 'different', { instructions }),
    ).toMatchObject({
      summary,
      warnings: [],
    });
  });

  it('raise no warning about the prompt beside an upscale that takes none', () => {
    const large = { ...upscale, dimensions: { width: 4096, height: 4096 } };
    const warnings = (from, to) => findDifferences(from, to, 'different').warnings;
    for (const other of [root, dark]) {
      expect([...warnings(other, large), ...warnings(large, other)]).toEqual([]);
    }
    expect(warnings(root, { ...large, prompt: 'sharp' })).toHaveLength(1);
  });
});

describe('a prompt that is JSON', () => {
  const summaryOf = (from, to) => compare({ prompt: from }, { prompt: to }).summary;

  it.each([
    ['{"lens":35}', '{"lens":50}', 'Changed lens from "35" to "50".'],
    ['{"a":1,"b":2}', '{"b":2,"a":1}', "Rewrote the prompt's JSON with the same values."],
    ['{"a":"1"}', '{"a":1}', "Rewrote the prompt's JSON with the same values."],
    ['{"a":1}', '{\n  "a": 1\n}', 'Changed the spacing of the prompt.'],
    [
      '{"scene":"a red car at dusk","lens":35}',
      '{"lens":50,"scene":"a blue car at dusk, fog"}',
      'In scene, replaced "red" with "blue", added "fog"; changed lens from "35" to "50".',
    ],
    [
      '{"style":{"light":"soft"}}',
      '{"style":{"mood":"calm"}}',
      'Removed the field style.light; set style.mood to "calm".',
    ],
    [
      '{"a":1}',
      '{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6}',
      'Set b to "2"; set c to "3"; set d to "4"; 2 more fields.',
    ],
  ])('is summed up by its fields: %s to %s', (from, to, summary) => {
    expect(summaryOf(from, to)).toBe(summary);
  });

  it('is read by its fields in a timeline too, however long it is', () => {
    const shot = (lens) =>
      recipe({ prompt: JSON.stringify({ scene: 'fog, '.repeat(2000), lens }) });
    expect(describeChange(shot(35), shot(50))).toBe('changed lens from "35" to "50"');
  });
});

it('sets off words that have quotation marks of their own', () => {
  const { summary } = compare({ prompt: 'a shop' }, { prompt: 'a shop, the word "OPEN" in neon' });
  expect(summary).toBe('Added “the word "OPEN" in neon”.');
});
