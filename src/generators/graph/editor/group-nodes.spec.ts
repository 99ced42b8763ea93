import { expect, it } from '@jest/globals';
import { readPng } from '../../generator-file.fixture.js';
import { box, drawn, plainNodes, workflowOf } from './workflow.fixture.js';

const { nodes } = workflowOf({
  note: drawn('Note', ['a note on how to use it']),
  loader: drawn('CheckpointLoaderSimple', ['old.safetensors'], {}, ['MODEL', 'CLIP', 'VAE']),
  good: drawn('CLIPTextEncode', ['old text'], { clip: 'CLIP' }, ['CONDITIONING']),
  bad: drawn('CLIPTextEncode', ['old negative'], { clip: 'CLIP' }, ['CONDITIONING']),
  sampler: drawn(
    'KSampler',
    [1, 'fixed', 1, 1, 'heun', 'normal', 1],
    { model: 'MODEL', positive: 'CONDITIONING', negative: 'CONDITIONING' },
    ['IMAGE'],
  ),
});
const links = [
  [1, 1, 2, 0],
  [1, 1, 3, 0],
  [1, 0, 4, 0],
  [2, 0, 4, 1],
  [3, 0, 4, 2],
];
const VALUES = [
  'base.safetensors',
  'a heron',
  'blur',
  7,
  'randomize',
  20,
  6.5,
  'euler',
  'karras',
  1,
];

/** The face has two outputs: the VAE, which nothing inside uses, and the picture. */
const read = (type, values, wires = {}) =>
  readPng({
    workflow: workflowOf(
      {
        outer: box('grain'),
        group: drawn(type, values, wires, ['VAE', 'IMAGE']),
        save: drawn('SaveImage', ['out'], { images: ['group', 1] }),
      },
      { extra: { groupNodes: { All: { nodes, links, external: [[4, 0]] } } } },
    ),
  });

it.each([
  ['workflow>All', VALUES],
  ['workflow/All', VALUES],
  ['workflow>All', VALUES.toSpliced(1, 0, null, true)],
])('opens %s with the values on its face (%#)', (type, values) => {
  expect(read(type, values)).toMatchObject({
    prompt: 'a heron',
    parameters: {
      negativePrompt: 'blur',
      seed: 7,
      steps: 20,
      cfgScale: 6.5,
      model: 'base.safetensors',
    },
    warnings: [],
  });
});

it('gives a wire to the inner node that its name points at', () => {
  expect(read('workflow>All', VALUES, { 'CLIPTextEncode text': 'outer' })).toMatchObject({
    prompt: 'a heron',
    parameters: { negativePrompt: 'grain' },
  });
});

it('guesses no prompt from a group whose definition is missing', () => {
  const good = drawn('workflow>Text', ['where the files go', 'a heron'], {}, ['CONDITIONING']);
  const { prompt, warnings } = readPng({ workflow: workflowOf({ ...plainNodes(), good }) });
  expect(prompt).toBe('');
  expect(warnings).toContainEqual(expect.stringContaining('no prompt'));
});
