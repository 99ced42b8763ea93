import { expect, it } from '@jest/globals';
import {
  comfyGraph as apiGraph,
  comfyWorkflow,
  editorNode,
  encode,
  node,
  sampler,
} from '../generator-file.fixture.js';
import { Metadata } from '../metadata.js';
import { comfyGraph } from './comfy-graph.js';

const graphOf = (name, json, fileName?) =>
  comfyGraph(
    new Metadata([[name, typeof json === 'string' ? json : JSON.stringify(json)]], [], fileName),
  );
const ids = (graph) => graph.nodes.map(({ id }) => id).sort();

it('gives the nodes that feed the saver, with their values, links, titles and hashes', () => {
  const hash = 'ab'.repeat(32);
  const prompt = apiGraph({
    loose: encode('not wired'),
    sampler: sampler({ latent_image: ['photo', 0], control_after_generate: 'fixed' }),
    photo: {
      ...node('LoadImage', { image: 'a.png', upload: 'image' }),
      _meta: { title: 'Sketch' },
      is_changed: [hash],
    },
  });
  const graph = graphOf(
    'prompt',
    JSON.stringify(prompt).replace('"seed":7', '"seed":18446744073709551615'),
  );
  expect(graph.form).toBe('comfyui-api');
  expect(ids(graph)).toEqual(['bad', 'good', 'loader', 'photo', 'sampler', 'save']);
  expect(graph.nodes).toContainEqual({
    id: 'photo',
    type: 'LoadImage',
    title: 'Sketch',
    values: { image: 'a.png' },
    links: {},
    fileHash: hash,
  });
  const { values, links } = graph.nodes.find(({ id }) => id === 'sampler');
  expect(values.seed).toBe('18446744073709551615');
  expect(values).not.toHaveProperty('control_after_generate');
  expect(links.positive).toEqual({ node: 'good', output: '0' });
});

it.each([
  ['out_00001_.png', ['save']],
  ['out_big_00001_.png', ['big']],
  ['2026-01-05-dated_00002_.png', ['dated']],
  ['ComfyUI_temp_abcde_00001_.png', ['preview']],
  ['outside.png', ['big', 'dated', 'save']],
  [undefined, ['big', 'dated', 'save']],
])('takes the savers that can have written %s', (fileName, savers) => {
  const images = ['sampler', 0];
  const prompt = apiGraph({
    big: node('SaveImage', { images, filename_prefix: 'folder/out_big' }),
    dated: node('SaveImage', { images, filename_prefix: '%year%-%month%-%day%-dated' }),
    preview: node('PreviewImage', { images }),
  });
  const { nodes } = graphOf('prompt', prompt, fileName);
  expect(ids({ nodes: nodes.filter(({ links }) => links.images) })).toEqual(savers);
});

it("keeps an unknown node's values by position, without the seed's control", () => {
  const graph = graphOf('workflow', comfyWorkflow([editorNode(1, 'Odd', [0.5, 3, 'fixed', 'x'])]));
  expect(graph.form).toBe('comfyui-editor');
  expect(Object.values(graph.nodes.find(({ id }) => id === '1').values)).toEqual([0.5, 3, 'x']);
});

it('gives nothing for a file without a graph', () => {
  expect(graphOf('prompt', 'a heron')).toBeUndefined();
});
