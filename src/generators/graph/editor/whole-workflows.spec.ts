import { expect, it } from '@jest/globals';
import { encode, node, pngWith, readComfy, readPng, string } from '../../generator-file.fixture.js';
import { readWorkflowGraph } from '../../read-workflow-graph.js';
import { box, drawn, plainNodes, workflowOf } from './workflow.fixture.js';

const read = (nodes) => readPng({ workflow: workflowOf(nodes) });
const feeding = (nodes) =>
  readWorkflowGraph(pngWith({ workflow: workflowOf(nodes) }))?.nodes.map(({ id }) => id);
const SAMPLING = [7, 'fixed', 20, 6.5, 'euler', 'karras', 0.5];

it('joins a list of texts, in both forms', () => {
  const drawing = {
    ...plainNodes(),
    good: drawn('CLIPTextEncode', ['stale'], { text: 'join' }, ['CONDITIONING']),
    join: drawn('Odd List to Text', [', '], { text_list: 'list' }, ['STRING']),
    list: drawn('Odd List', ['', ''], { text_a: 'one', text_b: 'two' }, ['LIST']),
    one: box('a heron'),
    two: box('in ink'),
  };
  const executed = readComfy({
    good: encode(['join', 0]),
    join: node('Odd List to Text', { delimiter: ', ', text_list: ['list', 0] }),
    list: node('Odd List', { text_a: ['one', 0], text_b: 'in ink' }),
    one: string('a heron'),
  });
  expect([read(drawing).prompt, executed.prompt]).toEqual(['a heron, in ink', 'a heron, in ink']);
});

it('does not take a separator for the text', () => {
  const { prompt } = read({
    ...plainNodes(),
    good: drawn('CLIPTextEncode', ['stale'], { text: 'via' }, ['CONDITIONING']),
    via: drawn('Odd Text Shuffle', [','], { input_text: 'typed' }, ['STRING']),
    typed: box('a heron, ink'),
  });
  expect(prompt).toBe('a heron, ink');
});

it('reads a pipeline in one node, whose loader takes a ControlNet as a model', () => {
  const links = { pipe: 'loader', positive: 'good', negative: 'bad' };
  const { prompt, parameters } = read({
    control: drawn('OddControlLoader', ['depth'], {}, ['MODEL']),
    loader: drawn('OddLoader', ['base.safetensors'], { controlnet: 'control' }, ['MODEL']),
    good: box('a heron'),
    bad: box('blur'),
    make: drawn('OddGeneration', ['', '', 50, 9, 'fixed'], links, ['IMAGE']),
    save: drawn('SaveImage', ['out'], { images: 'make' }),
    spare: drawn('KSampler', SAMPLING),
  });
  expect(prompt).toBe('a heron');
  expect(parameters).toMatchObject({ seed: 9, model: 'base.safetensors', negativePrompt: 'blur' });
});

it('leaves out a sampler that feeds nothing, though the saver is of an unknown kind', () => {
  const save = drawn('Odd Output', [], { images: 'sampler' });
  const spare = drawn('KSampler', SAMPLING, { model: 'loader', positive: 'bad' });
  expect(feeding({ ...plainNodes(), save, spare })).not.toContain('spare');
});

it('ends at a sampler that saves its own picture', () => {
  const links = { model: 'loader', positive: 'good', negative: 'bad' };
  const sampler = drawn('OddSampler', [...SAMPLING, 'Hide/Save'], links, ['IMAGE']);
  const save = drawn('Odd Filter', [1], { image: 'sampler' }, ['IMAGE']);
  expect(feeding({ ...plainNodes(), sampler, save })).toEqual(['loader', 'good', 'bad', 'sampler']);
});

it('names img2img by its first pass, though a detailer follows', () => {
  const links = { model: 'loader', positive: 'good', negative: 'bad' };
  const { operation } = read({
    ...plainNodes(),
    picture: drawn('LoadImage', ['photo.png', 'image'], {}, ['IMAGE']),
    latent: drawn('VAEEncode', [], { pixels: 'picture' }, ['LATENT']),
    sampler: drawn('KSampler', SAMPLING, { ...links, latent_image: 'latent' }, ['IMAGE']),
    faces: drawn('FaceDetailer', SAMPLING, { ...links, image: 'sampler' }, ['IMAGE']),
    save: drawn('SaveImage', ['out'], { images: 'faces' }),
  });
  expect(operation).toBe('img2img');
});

it('does not take a loader with a prompt and a seed for a pass', () => {
  const outputs = ['MODEL', 'CONDITIONING', 'CONDITIONING', 'LATENT'];
  const links = { model: 'loader', positive: ['loader', 1], latent_image: ['loader', 3] };
  const { parameters } = read({
    ...plainNodes(),
    good: box('a heron'),
    loader: drawn('OddLoader', ['base.safetensors', '', 0, 'fixed'], { positive: 'good' }, outputs),
    sampler: drawn('KSampler', SAMPLING, links, ['IMAGE']),
  });
  expect(parameters).toMatchObject({ seed: 7, steps: 20 });
});
