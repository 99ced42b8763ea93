import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { diffWorkflows } from './workflow-diff.js';
import {
  EDIT_KINDS,
  edited,
  graphOf,
  isSameGraph,
  mutated,
  randomGraph,
  seededRandom,
  shuffled,
  TEXT_TO_IMAGE as BASE,
  withLoras,
} from './workflow/graphs.fixture.js';

const changes = (from, to) => diffWorkflows(graphOf(from), graphOf(to)).changes;
const brief = (from, to) =>
  changes(from, to).map(({ kind, node, input }) => [kind, node, input].join(' ').trim());

const CONTROLLED = edited(BASE, {
  net: ['ControlNetLoader', { control_net_name: 'depth.pth' }],
  map: ['LoadImage', { image: 'depth.png' }],
  apply: [
    'ControlNetApplyAdvanced',
    { strength: 0.7, positive: ['good'], negative: ['bad'], control_net: ['net'], image: ['map'] },
  ],
  sampler: { positive: ['apply', 0], negative: ['apply', 1] },
});
const twoPasses = (firstSeed, secondSeed) =>
  edited(BASE, {
    sampler: { seed: firstSeed },
    larger: ['LatentUpscaleBy', { scale_by: 1.5, samples: ['sampler'] }],
    again: ['KSampler', { ...BASE.sampler[1], seed: secondSeed, latent_image: ['larger'] }],
    decode: { samples: ['again'] },
  });
const [INK, FOG] = [
  ['ink', 0.6],
  ['fog', 1],
];

describe('one edit', () => {
  it('to a value names the node, the input and both values', () => {
    expect(changes(BASE, edited(BASE, { sampler: { steps: 30 } }))).toEqual([
      { kind: 'changed', node: 'KSampler', title: null, input: 'steps', from: 20, to: 30 },
    ]);
  });

  it.each([
    ['the only LoRA', BASE, withLoras(INK)],
    ['the first of two', withLoras(FOG), withLoras(INK, FOG)],
    ['the last of two', withLoras(FOG), withLoras(FOG, INK)],
    ['one between twins', withLoras(FOG, FOG), withLoras(FOG, INK, FOG)],
    ['a twin', withLoras(INK), withLoras(INK, INK)],
  ])('that inserts or bypasses %s is one entry', (_, without, withIt) => {
    const values = { lora_name: 'ink', strength_model: 0.6 };
    expect(changes(without, withIt)).toMatchObject([{ kind: 'added', from: null, to: values }]);
    expect(changes(withIt, without)).toMatchObject([{ kind: 'removed', from: values, to: null }]);
  });

  it('takes along the nodes that fed only the bypassed one', () => {
    const [change, ...others] = changes(CONTROLLED, BASE);
    expect([change.kind, change.node, others]).toEqual(['removed', 'ControlNetApplyAdvanced', []]);
    expect(change.nodesRemoved.map(({ values }) => values)).toEqual([
      { control_net_name: 'depth.pth' },
      { image: 'depth.png' },
    ]);
  });

  it('to a long text names the phrases that changed', () => {
    const saying = (time) =>
      edited(BASE, { good: { text: `a grey heron in the reeds at ${time}, mist on the water` } });
    expect(changes(saying('dawn'), saying('dusk'))).toMatchObject([
      { textDiff: { added: [], removed: [], modified: ['dawn → dusk'] } },
    ]);
  });

  it('to a link says what fed the input before and after', () => {
    expect(changes(BASE, edited(BASE, { sampler: { negative: ['good'] } }))).toMatchObject([
      {
        kind: 'rewired',
        input: 'negative',
        from: expect.stringContaining('"blur"'),
        to: 'CLIPTextEncode ("a heron")',
      },
    ]);
  });

  it.each([
    ['skips a pass', twoPasses(7, 8), BASE, 'rewired VAEDecode samples'],
    ['swaps two LoRAs', withLoras(INK, FOG), withLoras(FOG, INK), 'rewired LoraLoader'],
    [
      'takes another output',
      BASE,
      edited(BASE, { good: { clip: ['loader', 3] } }),
      'rewired CLIPTextEncode clip',
    ],
    [
      'exchanges a node',
      BASE,
      edited(BASE, { decode: ['VAEDecodeTiled', { ...BASE.decode[1], tile_size: 512 }] }),
      'changed VAEDecodeTiled',
    ],
    [
      'feeds two inputs from a new node',
      BASE,
      edited(BASE, {
        clip: ['CLIPLoader', { clip_name: 't5' }],
        good: { clip: ['clip'] },
        bad: { clip: ['clip'] },
      }),
      'added CLIPLoader',
    ],
    [
      'turns a value into a link',
      BASE,
      edited(BASE, { dice: ['Dice', { sides: 6 }], sampler: { seed: ['dice'] } }),
      'rewired KSampler seed',
    ],
    [
      'changes a field of a value',
      edited(BASE, { loader: { lora_1: { on: true, lora: 'ink' } } }),
      edited(BASE, { loader: { lora_1: { on: false, lora: 'ink' } } }),
      'changed CheckpointLoaderSimple lora_1.on',
    ],
  ])('that %s is one entry', (_, from, to, entry) => {
    expect(brief(from, to)).toEqual([entry]);
  });

  it('that replaces a loaded file under its name is noticed', () => {
    const loading = (fileHash) => {
      const graph = graphOf(CONTROLLED);
      graph.nodes.find(({ id }) => id === 'map').fileHash = fileHash;
      return graph;
    };
    expect(diffWorkflows(loading('aa'), loading('bb')).changes).toMatchObject([
      { node: 'LoadImage', from: 'aa', to: 'bb' },
    ]);
    expect(diffWorkflows(loading('aa'), loading(undefined)).changes).toEqual([]);
  });
});

describe('several edits', () => {
  it('tell twins apart by their place when one takes the seed of the other', () => {
    expect(changes(twoPasses(5, 6), twoPasses(6, 7))).toMatchObject([
      { nth: 1, from: 5, to: 6 },
      { nth: 2, from: 6, to: 7 },
    ]);
  });

  it('are one entry each', () => {
    const later = edited(withLoras(FOG, INK), { sampler: { seed: 8 }, good: { text: 'a crane' } });
    expect(brief(withLoras(['ink', 0.9]), later).sort()).toEqual([
      'added LoraLoader',
      'changed CLIPTextEncode text',
      'changed KSampler seed',
      'changed LoraLoader strength_model',
    ]);
  });

  it('never take a sampler for the empty latent that stands in its place', () => {
    const later = edited(BASE, { empty: ['EmptySD3LatentImage', BASE.empty[1]] });
    const refined = edited(twoPasses(7, 7), {
      sampler: ['KSamplerAdvanced', BASE.sampler[1]],
      again: { latent_image: ['sampler'] },
    });
    expect(brief(refined, later)).toEqual(['rewired KSampler latent_image']);
  });

  it('do not hide a swap behind an inserted node', () => {
    const crossed = edited(CONTROLLED, { apply: { positive: ['bad'], negative: ['good'] } });
    expect(changes(BASE, crossed).length).toBeGreaterThan(1);
  });
});

describe('what is no change', () => {
  it("includes a title, the saved file's name, and a seed written as text", () => {
    const renamed = edited(BASE, {
      good: [...BASE.good, 'Mine'],
      save: { filename_prefix: '2026-03-14/out' },
      sampler: { seed: '7' },
    });
    expect(changes(BASE, renamed)).toEqual([]);
  });

  it("includes the order of an InvokeAI collector's links", () => {
    const collecting = (first, second, weight = 1) =>
      graphOf(
        {
          ink: ['lora_selector', { lora: 'ink', weight }],
          fog: ['lora_selector', { lora: 'fog', weight: 1 }],
          save: ['collect', { item0: [first], item1: [second] }],
        },
        'invokeai',
      );
    const from = collecting('ink', 'fog');
    expect(diffWorkflows(from, collecting('fog', 'ink')).changes).toEqual([]);
    expect(diffWorkflows(from, collecting('fog', 'ink', 2)).changes).toHaveLength(1);
  });

  it("includes the values that only one of ComfyUI's forms names", () => {
    const api = graphOf({ save: ['Sharpen', { amount: 0.8, mode: 'fast', hidden: true }] });
    const editor = (amount) =>
      graphOf({ save: ['Sharpen', { '#0': amount, '#1': 'fast', '#2': null }] }, 'comfyui-editor');
    expect(diffWorkflows(api, editor(0.8000000000000003)).changes).toEqual([]);
    expect(diffWorkflows(editor(0.5), api)).toMatchObject({
      changes: [{ input: 'amount', from: 0.5, to: 0.8 }],
      warnings: [expect.stringContaining("editor's form")],
    });
  });
});

describe('private values', () => {
  const calling = (secret) =>
    edited(BASE, {
      holder: ['PrimitiveString', { value: `${secret}-held` }],
      api: [
        'Service',
        {
          api_key: `${secret}-key`,
          token: ['holder'],
          options: { password: `${secret}-word`, size: 1 },
          lut: `/home/${secret}/luts/warm.cube`,
          url: `https://example.com/a.png?signature=${secret}`,
          image: ['decode'],
        },
      ],
      save: { images: ['api'] },
    });

  it('are noticed when they change, and never shown', () => {
    const changed = changes(calling('alice'), calling('bobby'));
    expect(changed.map(({ input }) => input).sort()).toEqual(
      ['api_key', 'lut', 'options.password', 'url', 'value'].sort(),
    );
    const all = [changed, changes(BASE, calling('alice')), changes(calling('alice'), BASE)];
    expect(JSON.stringify(all)).toContain('warm.cube');
    expect(JSON.stringify(all)).not.toMatch(/alice|bobby/);
  });
});

describe('on random graphs full of twins', () => {
  const holds = (check) =>
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 4, max: 30 }), (seed, size) => {
        const random = seededRandom(seed);
        check(randomGraph(size, random), random);
      }),
      { seed: 11, numRuns: 100 },
    );

  it('renumbering and reordering give no entry', () => {
    holds((graph, random) => {
      expect(diffWorkflows(graph, shuffled(graph, random))).toEqual({ changes: [], warnings: [] });
    });
  });

  it.each(EDIT_KINDS)('every %s edit gives one entry, in both directions', (kind) => {
    holds((graph, random) => {
      const after = mutated(graph, kind, random);
      fc.pre(after !== undefined && !isSameGraph(graph, after));
      const other = shuffled(after, random);
      expect(diffWorkflows(graph, other).changes).toHaveLength(1);
      expect(diffWorkflows(other, graph).changes).toHaveLength(1);
    });
  });

  it('no series of edits goes unnoticed', () => {
    holds((graph, random) => {
      let after = graph;
      for (const kind of ['insert', 'link', 'value', 'bypass']) {
        after = mutated(after, kind, random) ?? after;
      }
      const { changes: found } = diffWorkflows(graph, shuffled(after, random));
      expect(found.length === 0).toBe(isSameGraph(graph, after));
    });
  });
});

describe('unusual graphs', () => {
  const chain = (length, amountAt) =>
    graphOf(
      Object.fromEntries(
        Array.from({ length }, (_, at) => [
          `n${at}`,
          ['Step', { amount: amountAt(at), ...(at > 0 && { image: [`n${at - 1}`] }) }],
        ]),
      ),
    );

  it('are compared past the stated size, with a warning and the first changes', () => {
    const { changes: found, warnings } = diffWorkflows(
      chain(2_500, (at) => at),
      chain(2_500, (at) => at + (at % 10 === 0 ? 0.5 : 0)),
    );
    expect(found).toHaveLength(200);
    expect(found[1]).toMatchObject({ from: 10, to: 10.5 });
    expect(warnings.join()).toMatch(/over 2,000 nodes.*first 200 of 250/);
  });

  it('may hold a cycle', () => {
    const ring = (amount) => ({ a: ['A', { amount, x: ['b'] }], b: ['B', { x: ['a'] }] });
    expect(brief(ring(1), ring(2))).toEqual(['changed A amount']);
  });

  it('are not compared across programs', () => {
    expect(diffWorkflows(graphOf(BASE), graphOf(BASE, 'invokeai'))).toEqual({
      warnings: [expect.stringContaining('different programs')],
    });
  });
});
