import { expect, it } from '@jest/globals';
import { readPng } from '../../generator-file.fixture.js';
import { drawn, plainNodes, workflowOf } from './workflow.fixture.js';

function read(changes, rest?) {
  const nodes = plainNodes();
  nodes.sampler.links = {
    model: 'MODEL',
    positive: 'CONDITIONING',
    negative: 'CONDITIONING',
    seed: 'INT',
  };
  nodes.sampler.rest = { pos: [10, 10] };
  return readPng({ workflow: workflowOf({ ...nodes, ...changes }, rest) });
}
const send = (source, rest = {}) =>
  drawn('Anything Everywhere', [], { anything: source }, [], rest);
const other = drawn('CheckpointLoaderSimple', ['other.safetensors'], {}, ['MODEL']);

it('sends the model, both prompts and the seed', () => {
  expect(
    read({
      a: send('loader'),
      b: drawn('Prompts Everywhere', [], { '+ve': 'good', '-ve': 'bad' }),
      c: drawn('Seed Everywhere', [9, 'fixed'], {}, ['INT']),
    }),
  ).toMatchObject({
    prompt: 'a heron',
    parameters: { negativePrompt: 'blur', seed: 9, model: 'base.safetensors' },
    warnings: [],
  });
});

it('sends only to the inputs that a pattern names', () => {
  const to = (pattern, source) =>
    drawn('Anything Everywhere?', ['.*', pattern, '.*'], { anything: source });
  expect(read({ a: to('^neg|cond2', 'bad'), b: to('^positive$', 'good') })).toMatchObject({
    prompt: 'a heron',
    parameters: { negativePrompt: 'blur' },
  });
});

it.each([
  ['neither of two that tie', {}, undefined],
  ['the one that is not bypassed', { mode: 4 }, 'base.safetensors'],
  ['the higher priority', { properties: { ue_properties: { priority: 50 } } }, 'other.safetensors'],
  [
    'the one in its group',
    { pos: [20, 20], properties: { group_restricted: 1 } },
    'other.safetensors',
  ],
  [
    'none from another group',
    { pos: [500, 20], properties: { group_restricted: 1 } },
    'base.safetensors',
  ],
  [
    'none of another colour',
    { color: '#322', properties: { color_restricted: 1 } },
    'base.safetensors',
  ],
])('takes %s', (_, rest, model) => {
  const groups = [{ title: 'First', bounding: [0, 0, 100, 100] }];
  expect(
    read({ other, a: send('loader'), b: send('other', rest) }, { groups }).parameters.model,
  ).toBe(model);
});

it('takes the links that the pack recorded', () => {
  const link = { downstream: 'sampler', downstream_slot: 0, upstream: 'other', upstream_slot: 0 };
  const extra = { ue_links: [{ ...link, controller: 'b', type: 'MODEL' }] };
  const { parameters } = read({ other, a: send('loader'), b: send('other') }, { extra });
  expect(parameters.model).toBe('other.safetensors');
});
