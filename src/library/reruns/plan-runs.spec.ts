import { describe, expect, it } from '@jest/globals';
import { pngWith } from '../../generators/generator-file.fixture.js';
import { drawn, plainNodes, workflowOf } from '../../generators/graph/editor/workflow.fixture.js';
import { StoredGraph } from '../../generators/rewriting/stored-graph.js';
import { planRuns } from './plan-runs.js';

const node = (class_type, inputs, title = undefined) => ({ class_type, inputs, _meta: { title } });
const sampler = (inputs = {}) =>
  node('KSampler', {
    seed: 7,
    steps: 20,
    cfg: 20,
    sampler_name: 'euler',
    model: ['loader', 0],
    positive: ['good', 0],
    negative: ['bad', 0],
    ...inputs,
  });
const graphOf = (more = {}) => ({
  loader: node('CheckpointLoaderSimple', { ckpt_name: 'base.safetensors' }),
  good: node('CLIPTextEncode', { text: 'a heron' }),
  bad: node('CLIPTextEncode', { text: '' }),
  sampler: sampler(),
  save: node('SaveImage', { images: ['sampler', 0], filename_prefix: 'a heron' }),
  ...more,
});
const SECOND_PASS = {
  second: sampler({ latent_image: ['sampler', 0], positive: ['again', 0] }),
  again: node('CLIPTextEncode', { text: 'a heron' }),
  save: node('SaveImage', { images: ['second', 0] }),
};

async function written(prompt, changes, workflow = undefined) {
  const graph = StoredGraph.read(pngWith({ prompt, ...(workflow && { workflow }) }), []);
  return (await planRuns(graph, changes)).map((values) => graph.write(values));
}

/** The inputs that a change gives other values, as `{'sampler.steps': 30}`. */
async function changed(prompt, changes, workflow = undefined) {
  const [{ api }] = await written(prompt, changes, workflow);
  const inputs = Object.entries(JSON.parse(api)).flatMap(([id, { inputs }]) =>
    Object.entries(inputs).flatMap(([name, value]) =>
      String(value) === String(prompt[id].inputs[name]) ? [] : [[`${id}.${name}`, value]],
    ),
  );
  return Object.fromEntries(inputs);
}

describe('the graph', () => {
  it.each([
    [{ steps: 30 }, { 'sampler.steps': 30 }],
    [{ cfgScale: '7.5' }, { 'sampler.cfg': 7.5 }],
    [{ cfg: 3 }, { 'sampler.cfg': 3 }],
    [{ prompt: '"1" \\ é' }, { 'good.text': '"1" \\ é' }],
    [{ negativePrompt: 'fog' }, { 'bad.text': 'fog' }],
    [{ model: 'other.safetensors' }, { 'loader.ckpt_name': 'other.safetensors' }],
    [{ 'KSampler sampler_name': 'heun' }, { 'sampler.sampler_name': 'heun' }],
  ])('takes %j where it came from', async (changes, inputs) => {
    expect(await changed(graphOf(), changes)).toEqual(inputs);
  });

  it('gives a prompt to each pass that has it, and a setting to the first pass alone', async () => {
    const graph = graphOf(SECOND_PASS);
    expect(await changed(graph, { prompt: 'a fox', steps: 5 })).toEqual({
      'good.text': 'a fox',
      'again.text': 'a fox',
      'sampler.steps': 5,
    });
    for (const changes of [
      { 'KSampler #2 steps': 9 },
      { 'KSampler.steps': 9 },
      { KSampler: { steps: 9 } },
    ]) {
      expect(await changed(graph, changes)).toEqual({ 'second.steps': 9 });
    }
  });

  it('follows a value to the node that holds it', async () => {
    const graph = graphOf({
      sampler: sampler({ seed: ['held', 0] }),
      held: node('PrimitiveInt', { value: 20 }),
    });
    expect(await changed(graph, { seed: 1 })).toEqual({ 'held.value': 1 });
  });

  it('keeps all other text, and drops what ComfyUI would refuse or trust', async () => {
    const text = JSON.stringify(graphOf())
      .replace('"seed":7', '"seed":18446744073709551615')
      .replace('"cfg":20', '"cfg":1.0');
    const [{ api }] = await written(text.replace('"_meta"', '"is_changed":NaN,"_meta"'), {
      steps: 30,
    });
    expect(api).toBe(text.replace('"steps":20', '"steps":30'));
  });

  it('makes a run of each combination', async () => {
    const runs = await written(graphOf(), { steps: [1, 2], seed: [3, 4] });
    const inputs = runs.map(({ api }) => JSON.parse(api).sampler.inputs);
    expect(inputs.map(({ steps, seed }) => `${steps} ${seed}`)).toEqual([
      '1 3',
      '1 4',
      '2 3',
      '2 4',
    ]);
  });

  const computed = {
    sampler: sampler({ seed: ['sum', 0] }),
    sum: node('MathExpression', { expression: 'a+1', seed: 3 }),
  };
  const joined = {
    good: node('CLIPTextEncode', { text: ['join', 0] }),
    join: node(
      'StringConcatenate',
      { string_a: 'a heron', string_b: 'in ink', delimiter: ', ' },
      'Style',
    ),
  };
  it.each([
    [computed, { seed: 1 }, 'computes seed while the graph runs'],
    [
      joined,
      { prompt: 'a fox' },
      "no single place in the graph. Name an input instead, such as 'Style string_a' or 'Style string_b'",
    ],
    [SECOND_PASS, { text: 'a fox' }, 'Several inputs are called text'],
    [
      {},
      { step: 1 },
      "no setting or input 'step' that holds one value. Name an input instead, such as 'KSampler steps'",
    ],
    [{}, { steps: '1, "cfg": 2' }, 'steps must be a number'],
    [{}, { steps: [] }, 'or a list of those'],
    [{}, { cfg: 1, cfgScale: 2 }, 'one value in the graph'],
    [{}, { steps: [1, 2, 3, 4, 5], seed: [1, 2, 3, 4] }, '20 runs'],
  ])('refuses with the reason: %#', async (more, changes, reason) => {
    await expect(written(graphOf(more), changes)).rejects.toThrow(reason);
  });
});

describe("the editor's workflow", () => {
  const widgets = [7, 'fixed', 20, 20, 'euler', 'karras', 1];
  const drawnSampler = (links = {}, rest = {}) => drawn('KSampler', widgets, links, [], rest);
  async function rewritten(prompt, changes, drawing, rest = {}) {
    const [{ workflow }] = await written(
      prompt,
      changes,
      workflowOf({ ...plainNodes(), ...drawing }, rest),
    );
    return (
      workflow && Object.fromEntries(JSON.parse(workflow).nodes.map((json) => [json.id, json]))
    );
  }

  it('takes the value in its widget, and in the copy by name', async () => {
    const names = [
      'seed',
      'control_after_generate',
      'steps',
      'cfg',
      'sampler_name',
      'scheduler',
      'denoise',
    ];
    const widgets_values_named = Object.fromEntries(names.map((name, at) => [name, widgets[at]]));
    const nodes = await rewritten(
      graphOf(),
      { cfgScale: 3, prompt: 'a fox' },
      { sampler: drawnSampler({}, { widgets_values_named }) },
    );
    expect(nodes.sampler).toMatchObject({
      widgets_values: widgets.with(3, 3),
      widgets_values_named: { steps: 20, cfg: 3 },
    });
    expect(nodes.good.widgets_values).toEqual(['a fox']);
  });

  it('takes it in a primitive, which changes all that it feeds, but only if it is named as an input', async () => {
    const fed = drawnSampler({ steps: 'held' });
    const drawing = {
      held: drawn('PrimitiveNode', [20, 'fixed'], {}, ['INT']),
      sampler: fed,
      second: fed,
    };
    const graph = graphOf(SECOND_PASS);
    await expect(rewritten(graph, { steps: 5 }, drawing)).rejects.toThrow(
      /steps and KSampler.steps one value.*'KSampler #1 steps'/,
    );

    const changes = { 'KSampler #1 steps': 5 };
    expect(await changed(graph, changes, workflowOf(drawing))).toEqual({
      'sampler.steps': 5,
      'second.steps': 5,
    });
    const { held, second } = await rewritten(graph, changes, drawing);
    expect([held.widgets_values, second.widgets_values]).toEqual([
      [5, 'fixed'],
      widgets.with(2, 5),
    ]);
  });

  it('takes it on the node of a subgraph', async () => {
    const inner = {
      id: 1,
      type: 'KSampler',
      widgets_values: widgets,
      inputs: [{ name: 'steps', widget: { name: 'steps' }, link: 1 }],
    };
    const subgraph = {
      id: 'passes',
      inputs: [{ name: 'steps', type: 'INT' }],
      nodes: [inner],
      links: [{ id: 1, origin_id: -10, origin_slot: 0, target_id: 1, target_slot: 0 }],
    };
    const graph = graphOf({
      sampler: undefined,
      'host:1': sampler(),
      save: node('SaveImage', { images: ['host:1', 0] }),
    });
    const nodes = await rewritten(
      graph,
      { steps: 5 },
      { host: drawn('passes', [20]) },
      { definitions: { subgraphs: [subgraph] } },
    );
    expect([nodes.host.widgets_values, nodes.sampler.widgets_values[2]]).toEqual([[5], 20]);
  });

  it.each(['', '// no negative'])('takes a text whose widget holds %j', async (text) => {
    const nodes = await rewritten(
      graphOf(),
      { negativePrompt: 'fog' },
      { bad: drawn('CLIPTextEncode', [text]) },
    );
    expect(nodes.bad.widgets_values).toEqual(['fog']);
  });

  it('is left out rather than sent with the old value', async () => {
    expect(
      await rewritten(graphOf(), { steps: 5 }, { sampler: drawn('Unknown', []) }),
    ).toBeUndefined();
  });
});
