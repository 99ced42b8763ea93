import { expect, it } from '@jest/globals';
import { comfyWorkflow, editorNode, readPng } from '../../generator-file.fixture.js';

const warned = (words) => expect.arrayContaining([expect.stringContaining(words)]);

const text = (id, value, links?) => editorNode(id, 'CLIPTextEncode', [value], links);
const inner = (id, from, to) => ({
  id,
  origin_id: from,
  origin_slot: 0,
  target_id: to,
  target_slot: 0,
});
const subgraph = {
  id: 'sub',
  inputs: [{ name: 'text', type: 'STRING' }],
  nodes: [text(1, 'inner', { text: 1 })],
  links: [inner(1, -10, 1), inner(2, 1, -20)],
};

it.each([
  ['a comment', comfyWorkflow([text(1, 'a heron /* or an egret */')])],
  [
    'a bypassed node',
    comfyWorkflow(
      [
        editorNode(1, 'ConditioningZeroOut', [], { conditioning: 1 }, { mode: 4 }),
        text(2, 'a heron'),
      ],
      [[1, 2, 0, 1, 0]],
    ),
  ],
  [
    'a variable',
    comfyWorkflow(
      [
        editorNode(1, 'GetNode', ['p']),
        editorNode(3, 'SetNode', ['p'], { value: 1 }),
        text(2, 'a heron'),
      ],
      [[1, 2, 0, 3, 0]],
    ),
  ],
  [
    'a wired widget',
    comfyWorkflow(
      [text(1, 'stale', { text: 1 }), editorNode(2, 'PrimitiveStringMultiline', ['a heron'])],
      [[1, 2, 0, 1, 0]],
    ),
  ],
  ['a subgraph', comfyWorkflow([editorNode(1, 'sub', ['a heron'])], [], [subgraph])],
  [
    'proxy widgets',
    comfyWorkflow(
      [
        editorNode(
          1,
          'sub',
          [null, 'a heron'],
          {},
          {
            properties: {
              proxyWidgets: [
                ['3', 'seed'],
                ['-1', 'text'],
              ],
            },
          },
        ),
      ],
      [],
      [subgraph],
    ),
  ],
])('reads through %s', (_, workflow) => {
  expect(readPng({ workflow })).toMatchObject({
    generator: 'comfyui',
    prompt: 'a heron',
    parameters: { seed: 7, steps: 20, cfgScale: 6.5, sampler: 'euler' },
  });
});

it('warns that a choice was made at run time', () => {
  expect(readPng({ workflow: comfyWorkflow([text(1, 'a {heron|egret}')]) }).warnings).toEqual(
    warned('which was drawn'),
  );
});

it('gives up on subgraphs that multiply', () => {
  const levels = Array.from({ length: 40 }, (_, n) => ({
    id: `s${n}`,
    nodes: [1, 2].map((id) => editorNode(id, `s${n + 1}`)),
  }));
  expect(readPng({ workflow: comfyWorkflow([editorNode(1, 's0')], [], levels) }).warnings).toEqual(
    warned('too large'),
  );
});

it('follows a wire through 5,000 reroutes, and ends on a ring of them', () => {
  const chain = (last) =>
    readPng({
      workflow: comfyWorkflow(
        [
          ...Array.from({ length: 5000 }, (_, n) =>
            editorNode(n + 100, 'Reroute', [], { '': n + 100 }),
          ),
          editorNode(1, 'Reroute', [], { '': 99 }),
          text(5100, 'a heron'),
        ],
        Array.from({ length: 5001 }, (_, n) => [n + 99, n === 5000 ? last : n + 100, 0, n + 99, 0]),
      ),
    });
  expect(chain(5100).prompt).toBe('a heron');
  expect(chain(100)).toMatchObject({ prompt: '', warnings: warned('no prompt') });
});
