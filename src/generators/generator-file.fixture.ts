import { crc32, deflateSync } from 'node:zlib';
import { readGeneration } from './read-generation.js';

export function chunk(type, ...parts) {
  const body = Buffer.concat([type, ...parts].map((part) => Buffer.from(part)));
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(body.length - 4);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

/** A valid PNG of one pixel, with the given chunks after the image data. */
export function png(...chunks) {
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', [0, 0, 0, 1, 0, 0, 0, 1, 8, 2, 0, 0, 0]),
    chunk('IDAT', deflateSync(Buffer.alloc(4))),
    ...chunks,
    chunk('IEND'),
  ]);
}

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

/** A PNG with a text chunk for each entry. Objects are written as JSON. */
export function pngWith(texts) {
  return png(
    ...Object.entries(texts).map(([name, value]) => chunk('tEXt', `${name}\0`, asText(value))),
  );
}

/** A big-endian EXIF block from `[tag, value]` pairs: strings as ASCII, buffers as bytes. */
export function exif(...tags) {
  const directory = Buffer.alloc(14 + 12 * tags.length);
  directory.write('4d4d002a00000008', 'hex');
  directory.writeUInt16BE(tags.length, 8);
  let offset = directory.length;
  const values = tags.map(([tag, value], position) => {
    const bytes = Buffer.isBuffer(value) ? value : Buffer.from(`${value}\0`);
    const at = 10 + 12 * position;
    directory.writeUInt16BE(tag, at);
    directory.writeUInt16BE(Buffer.isBuffer(value) ? 7 : 2, at + 2);
    directory.writeUInt32BE(bytes.length, at + 4);
    directory.writeUInt32BE(offset, at + 8);
    offset += bytes.length;
    return bytes;
  });
  return Buffer.concat([directory, ...values]);
}

export const TAG = { make: 0x10f, model: 0x110, taken: 0x9003, zone: 0x9011, comment: 0x9286 };

export function jpegSegment(marker, body) {
  const head = Buffer.from([0xff, 0xd8, 0xff, marker, 0, 0]);
  head.writeUInt16BE(body.length + 2, 4);
  return Buffer.concat([head, body, Buffer.from('ffda0002ffd9', 'hex')]);
}

export function jpeg(block) {
  return jpegSegment(0xe1, Buffer.concat([Buffer.from('Exif\0\0'), block]));
}

export function webp(block) {
  const head = Buffer.from('RIFF....WEBPEXIF....');
  head.writeUInt32LE(block.length + 12, 4);
  head.writeUInt32LE(block.length, 16);
  return Buffer.concat([head, block]);
}

export const readPng = (texts) => readGeneration(pngWith(texts));

export const readSidecar = (name, content) =>
  readGeneration(png(), [
    { name, bytes: Buffer.isBuffer(content) ? content : Buffer.from(asText(content)) },
  ]);

export const INFOTEXT =
  'a heron, 霧\nNegative prompt: blur\nSteps: 20, Sampler: Euler a, CFG scale: 6.5, Seed: 7';

/** The settings that `INFOTEXT` and `comfyGraph` have in common. */
export const SHARED = { negativePrompt: 'blur', seed: 7, steps: 20, cfgScale: 6.5 };

export const node = (class_type, inputs = {}) => ({ class_type, inputs });
export const encode = (text) => node('CLIPTextEncode', { text, clip: ['loader', 1] });
export const string = (value) => node('PrimitiveStringMultiline', { value });
export const sampler = (inputs = {}) =>
  node('KSampler', {
    seed: 7,
    steps: 20,
    cfg: 6.5,
    sampler_name: 'euler',
    scheduler: 'karras',
    model: ['loader', 0],
    positive: ['good', 0],
    negative: ['bad', 0],
    ...inputs,
  });

/** ComfyUI's plain text-to-image graph, with some nodes added or replaced. */
export function comfyGraph(changes = {}) {
  return {
    bad: encode('blur'),
    good: encode('a heron'),
    loader: node('CheckpointLoaderSimple', { ckpt_name: 'base.safetensors' }),
    sampler: sampler(),
    save: node('SaveImage', { images: ['sampler', 0], filename_prefix: 'out' }),
    ...changes,
  };
}

/** The prompt and settings of a graph. */
export function readComfy(changes, texts = {}) {
  const { generator, prompt, revisedPrompt, parameters, warnings } = readPng({
    prompt: comfyGraph(changes),
    ...texts,
  });
  return { generator, prompt, revisedPrompt, parameters, warnings };
}

/** An editor node whose inputs are given as `name: link id`. */
export const editorNode = (id, type, widgets_values = [], links = {}, rest = {}) => ({
  id,
  type,
  widgets_values,
  inputs: Object.entries(links).map(([name, link]) => ({ name, link, type: 'CONDITIONING' })),
  outputs: [{ type: 'CONDITIONING' }],
  ...rest,
});

/** A workflow whose sampler takes its positive conditioning from node 1. */
export function comfyWorkflow(nodes, links = [], subgraphs = []) {
  return {
    nodes: [
      ...nodes,
      editorNode(90, 'KSampler', [7, 'randomize', 20, 6.5, 'euler', 'karras', 1], { positive: 90 }),
    ],
    links: [...links, [90, 1, 0, 90, 0]],
    definitions: { subgraphs },
  };
}
