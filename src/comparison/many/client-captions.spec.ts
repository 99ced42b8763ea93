import { expect, it } from '@jest/globals';
import { clientCaptions } from './client-captions.js';

function captioned(first, chosen = []) {
  const items = [first, {}].map((values, index) => ({ sessionId: 'castle', index, values }));
  return clientCaptions({ varying: Object.keys(first), items }, chosen);
}

it('gives the captions that the page opens with', () => {
  const values = { 'prompt: a.b | c': 'by artstation.com', model: 'v1.5.safetensors', cfg: 6.5 };
  expect(captioned({ ...values, steps: 20 })).toEqual(['prompt: a.b | c', 'model', 'cfg']);
});

it('gives the chosen captions, or none', () => {
  const values = { 'prompt: a | b': 'a', 'prompt: c | d': 'c', cfg: 7, 'source picture': 'a.png' };
  expect(captioned(values, ['note', 'prompt'])).toEqual(['note', 'prompt: a | b', 'prompt: c | d']);
  expect(captioned(values, ['none'])).toEqual([]);
  for (const name of ['steps', 'source picture']) {
    expect(() => captioned(values, [name])).toThrow(/is no caption.*"cfg", "rating" and "note"/);
  }
});

it.each([
  ['source picture', 'acme brief'],
  ['LoadImage.image', 'acme.png [input]'],
  ['Ollama.url', 'studio'],
  ['Ollama.target', 'gpu-box:11434'],
  ['Remote.target', 'gpubox:80'],
  ['Remote.target', '[fe80::1]:8188'],
  ['Remote.ref', 'acme_secret'],
  ['reference', 'acme.3ds'],
  ['Ollama', { at: '192.168.1.5' }],
  ['prompt', 'https://cdn.example/acme a castle'],
  ['Gemini api_key', '(hidden)'],
])('leaves out %s: %j', (name, value) => {
  expect(captioned({ [name]: value, seed: 1 })).toEqual(['seed']);
});
