import { describe, expect, it } from '@jest/globals';
import { encode, Tagged } from 'cborg';
import {
  chunk,
  comfyGraph,
  INFOTEXT,
  jpegSegment,
  png,
  readPng,
  readSidecar,
} from './generator-file.fixture.js';
import { readGeneration } from './read-generation.js';

const packet = (attributes, elements = '') =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:app="urn:app" xmlns:xmp="http://ns.adobe.com/xap/1.0/" ${attributes}>${elements}</rdf:Description></rdf:RDF></x:xmpmeta>`;
const withXmp = (...parts) => png(chunk('iTXt', 'XML:com.adobe.xmp\0\0\0\0\0', packet(...parts)));

it("takes Tensor.Art's model names from its request, and the seed from its graph", () => {
  const generation_data = {
    prompt: 'a heron',
    seed: '-1',
    baseModel: { modelFileName: 'meadow' },
    models: [{ type: 'LORA', modelFileName: 'ink', weight: 0.6 }],
  };
  expect(readPng({ prompt: comfyGraph(), generation_data })).toMatchObject({
    generator: 'tensorart',
    prompt: 'a heron',
    parameters: { seed: 7, model: 'meadow', loras: [{ name: 'ink', weight: 0.6 }] },
  });
});

describe('Content Credentials', () => {
  function box(type, ...parts) {
    const bytes = Buffer.concat([`....${type}`, ...parts].map((part) => Buffer.from(part)));
    bytes.writeUInt32BE(bytes.length);
    return bytes;
  }
  const assertion = (...actions) =>
    box(
      'jumb',
      box('jumd', 'cbor', Buffer.alloc(12), '\x03c2pa.actions.v2\0'),
      box('cbor', encode({ actions })),
    );
  const created = (softwareAgent, source = 'trainedAlgorithmicMedia') => ({
    action: 'c2pa.created',
    when: new Tagged(0, '2026-01-02T03:04:05Z'),
    softwareAgent,
    digitalSourceType: `http://cv.iptc.org/newscodes/digitalsourcetype/${source}`,
  });

  it.each([
    [
      png(chunk('caBX', assertion(created({ name: 'painter', version: '2' })))),
      { model: 'painter', modelVersion: '2' },
    ],
    [
      jpegSegment(
        0xeb,
        assertion(created('painter'), { action: 'c2pa.resized', softwareAgent: 'editor' }),
      ),
      { model: 'painter' },
    ],
  ])('name the model (%#)', (file, parameters) => {
    const generation = readGeneration(file);
    expect(generation.parameters).toEqual(parameters);
    expect(generation.warnings).toEqual([expect.stringContaining('no prompt')]);
  });

  it('do not make a model of a camera, or fail when they are cut short', () => {
    expect(
      readGeneration(png(chunk('caBX', assertion(created('camera', 'digitalCapture'))))).parameters,
    ).toEqual({});
    const whole = assertion(created('painter'));
    for (let end = 0; end < whole.length; end++)
      expect(readGeneration(whole.subarray(0, end)).parameters).toEqual({});
  });

  it("yield to a sidecar's model", () => {
    const sidecars = [
      { name: 'a.json', bytes: Buffer.from('{"prompt": "a heron", "model": "painter-2"}') },
    ];
    expect(
      readGeneration(png(chunk('caBX', assertion(created('painter')))), sidecars).parameters,
    ).toEqual({ model: 'painter-2' });
  });
});

describe("an application's own place", () => {
  const record = JSON.stringify({ prompt: 'a heron', model: 'painter' });
  it.each([
    withXmp(`app:Record='${record}'`),
    withXmp('', `<app:Settings>a heron\nSteps: 20, Sampler: Euler, Model: painter</app:Settings>`),
    withXmp('app:Prompt="a heron" app:Model="painter" app:Window="wide"'),
    withXmp('app:AIPromptInformation="a heron" app:AISystemUsed="painter"'),
    png(chunk('tEXt', 'my_app\0', record)),
  ])('is read (%#)', (file) => {
    const generation = readGeneration(file);
    expect(generation).toMatchObject({
      prompt: 'a heron',
      parameters: { model: 'painter' },
      warnings: [],
    });
    expect(generation.parameters).not.toHaveProperty('Window');
  });

  it('gives no prompt from a record without one', () => {
    expect(readGeneration(withXmp(`app:Layout='{"title": "a heron"}'`)).prompt).toBe('');
  });
});

it.each([
  { prompt: 'a heron', revised_prompt: 'a tall heron' },
  { request: { prompt: 'a heron' }, response: { data: [{ revised_prompt: 'a tall heron' }] } },
  { userPrompt: 'a heron', prompt: 'a tall heron' },
])('tells what was typed from what a service made of it (%#)', (record) => {
  expect(readSidecar('a.json', record)).toMatchObject({
    prompt: 'a heron',
    revisedPrompt: 'a tall heron',
  });
});

describe('a rating', () => {
  it.each([
    [withXmp('xmp:Rating="4"'), 4],
    [withXmp('', '<xmp:Rating>-1</xmp:Rating>'), -1],
    [withXmp('xmp:Rating="0"'), undefined],
    [withXmp('xmp:Rating="45"'), undefined],
    [
      jpegSegment(0xe1, Buffer.from(`http://ns.adobe.com/xap/1.0/\0${packet("xmp:Rating='5.0'")}`)),
      5,
    ],
  ])('is read from XMP (%#)', (file, rating) => {
    expect(readGeneration(file).rating).toBe(rating);
  });

  it.each([
    ['2', 2],
    ['0', undefined],
  ])('of %s in a sidecar overrides the embedded one', (written, rating) => {
    const sidecars = [
      { name: 'a.XMP', bytes: Buffer.from(packet(`xmp:Rating="${written}"`)) },
      { name: 'a.txt', bytes: Buffer.from(INFOTEXT) },
    ];
    const generation = readGeneration(withXmp('xmp:Rating="4"'), sidecars);
    expect([generation.rating, generation.warnings]).toEqual([rating, []]);
  });
});
