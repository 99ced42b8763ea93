import { describe, expect, it } from '@jest/globals';
import { comfyGraph, INFOTEXT, png, pngWith, readPng } from './generator-file.fixture.js';
import { readWorkflowGraph } from './read-workflow-graph.js';

it("reads ComfyUI's graph from an image or from its sidecar", () => {
  const graph = readWorkflowGraph(pngWith({ prompt: comfyGraph() }));
  expect(graph.form).toBe('comfyui-api');
  expect(graph.nodes.map(({ id }) => id)).toEqual(Object.keys(comfyGraph()));
  const bytes = Buffer.from(JSON.stringify(comfyGraph()));
  expect(readWorkflowGraph(png(), [{ name: 'a.json', bytes }])).toEqual(graph);
});

it.each([
  pngWith({ parameters: INFOTEXT }),
  pngWith({ invokeai_graph: '{"nodes": [' }),
  Buffer.alloc(3),
])('finds no graph where there is none (%#)', (file) => {
  expect(readWorkflowGraph(file)).toBeUndefined();
});

describe('InvokeAI', () => {
  const NODES = {
    text: { type: 'compel', prompt: 'a heron' },
    many: { type: 'collect' },
    denoise: { type: 'denoise_latents', steps: 20, positive_conditioning: 'overridden' },
    notes: { type: 'core_metadata', steps: 20 },
    loose: { type: 'compel', prompt: 'a draft' },
    decode: { type: 'l2i' },
  };
  const EDGES = [
    ['text', 'conditioning', 'many', 'item'],
    ['many', 'collection', 'denoise', 'positive_conditioning'],
    ['denoise', 'latents', 'decode', 'latents'],
    ['notes', 'metadata', 'decode', 'metadata'],
  ];
  const invokeai_graph = {
    nodes: Object.fromEntries(
      Object.entries(NODES).map(([id, node]) => [
        id,
        { ...node, id, is_intermediate: id !== 'decode', use_cache: true },
      ]),
    ),
    edges: EDGES.map(([from, output, to, input]) => ({
      source: { node_id: from, field: output },
      destination: { node_id: to, field: input },
    })),
  };
  const invokeai_workflow = {
    nodes: Object.entries(NODES).map(([id, { type, ...values }]) => ({
      id,
      type: 'invocation',
      data: {
        type,
        label: id === 'text' ? 'Subject' : '',
        isIntermediate: id !== 'decode',
        inputs: Object.fromEntries(
          Object.entries(values).map(([name, value]) => [name, { name, value }]),
        ),
      },
    })),
    edges: [
      ...EDGES.map(([source, sourceHandle, target, targetHandle]) => ({
        type: 'default',
        source,
        sourceHandle,
        target,
        targetHandle,
      })),
      { type: 'collapsed', source: 'text', target: 'many' },
    ],
  };

  it.each([{ invokeai_graph, invokeai_workflow }, { invokeai_workflow }])(
    'gives the nodes that feed the saved picture (%#)',
    (texts) => {
      const node = (id, values, links, title = null) => ({
        id,
        type: NODES[id].type,
        title,
        values,
        links,
      });
      expect(readWorkflowGraph(pngWith(texts))).toEqual({
        form: 'invokeai',
        nodes: [
          node('text', { prompt: 'a heron' }, {}, 'Subject'),
          node('many', {}, { item0: { node: 'text', output: 'conditioning' } }),
          node(
            'denoise',
            { steps: 20 },
            { positive_conditioning: { node: 'many', output: 'collection' } },
          ),
          node('decode', {}, { latents: { node: 'denoise', output: 'latents' } }),
        ],
      });
      expect(readPng(texts)).toMatchObject({
        generator: 'invokeai',
        prompt: 'a heron',
        parameters: { steps: 20 },
      });
    },
  );
});
