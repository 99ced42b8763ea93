import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import sharp from 'sharp';
import { LIMITS } from '../platform/limits.js';
import {
  chunk,
  comfyGraph,
  comfyWorkflow,
  editorNode,
  exif,
  INFOTEXT,
  jpeg,
  jpegSegment,
  png,
  pngWith,
  readPng,
  readSidecar,
  TAG,
  webp,
} from './generator-file.fixture.js';
import { readGeneration } from './read-generation.js';

const HERON = {
  prompt: 'a heron, 霧',
  parameters: { negativePrompt: 'blur', seed: 7 },
  operation: 'generate',
  inputs: [],
  warnings: [],
};
const utf16 = (text) => Buffer.from(text, 'utf16le');
const comment = (...parts) =>
  exif([TAG.comment, Buffer.concat(parts.map((part) => Buffer.from(part)))]);

const CONTAINERS = Object.entries({
  'UTF-8 in tEXt': pngWith({ parameters: INFOTEXT }),
  zTXt: png(chunk('zTXt', 'parameters\0\0', deflateSync(INFOTEXT))),
  iTXt: png(chunk('iTXt', 'parameters\0\0\0en\0name\0', INFOTEXT)),
  'compressed iTXt': png(chunk('iTXt', 'parameters\0\x01\0\0\0', deflateSync(INFOTEXT))),
  comf: png(chunk('comf', 'parameters\0', INFOTEXT)),
  'a bad checksum': png(
    Buffer.concat([chunk('tEXt', 'parameters\0', INFOTEXT).subarray(0, -4), Buffer.alloc(4)]),
  ),
  'big-endian UserComment': jpeg(comment('UNICODE\0', utf16(INFOTEXT).swap16())),
  'little-endian UserComment in big-endian EXIF': jpeg(comment('UNICODE\0', utf16(INFOTEXT))),
  'UTF-16 without a prefix': webp(comment(utf16(INFOTEXT))),
  'UTF-8 called Unicode': webp(comment('UNICODE\0', INFOTEXT)),
  'UserComment of the ASCII type': jpeg(exif([TAG.comment, INFOTEXT])),
  'a JPEG comment': jpegSegment(0xfe, Buffer.from(`parameters\0${INFOTEXT}`)),
});

describe('containers', () => {
  it.each(CONTAINERS)('reads %s', (_, file) => {
    expect(readGeneration(file)).toMatchObject(HERON);
  });

  it('reads true Latin-1', () => {
    const file = png(chunk('tEXt', Buffer.from('parameters\0café\nSteps: 1', 'latin1')));
    expect(readGeneration(file).prompt).toBe('café');
  });

  it.each([
    ['pngcomp', 4, [3], gzipSync(INFOTEXT)],
    ['rgbinfo', 3, [0, 1, 2], Buffer.from(INFOTEXT)],
  ])('reads text hidden in pixels as stealth_%s', async (kind, channels, carriers, payload) => {
    const hidden = Buffer.concat([Buffer.from(`stealth_${kind}....`), payload]);
    hidden.writeUInt32BE(payload.length * 8, 15);
    const size = 48;
    const pixels = Buffer.from(
      Array.from({ length: size * size * channels }, (_, at) => (at * at) >> 7),
    );
    for (let bit = 0; bit < hidden.length * 8; bit++) {
      const pixel = Math.floor(bit / carriers.length);
      const at =
        ((pixel % size) * size + Math.floor(pixel / size)) * channels +
        carriers[bit % carriers.length];
      pixels[at] = (pixels[at] & 0xfe) | ((hidden[bit >> 3] >> (7 - (bit % 8))) & 1);
    }
    const file = await sharp(pixels, { raw: { width: size, height: size, channels } })
      .png({ adaptiveFiltering: true })
      .toBuffer();
    expect(readGeneration(file)).toMatchObject(HERON);
  });

  it('refuses to inflate a bomb, and reads on', () => {
    const bomb = chunk('zTXt', 'workflow\0\0', deflateSync(Buffer.alloc(32 * 1024 * 1024, 'x')));
    const file = png(bomb, bomb, chunk('tEXt', 'parameters\0', INFOTEXT));
    expect(readGeneration(file)).toMatchObject({
      ...HERON,
      warnings: [expect.stringContaining('8 MiB')],
    });
  });

  it.each([png(), Buffer.alloc(0), pngWith({ Comment: 'Made with an editor' })])(
    'warns of a file without metadata (%#)',
    (file) => {
      expect(readGeneration(file)).toEqual({
        generator: null,
        prompt: '',
        parameters: {},
        operation: 'generate',
        inputs: [],
        warnings: [expect.stringContaining('No generation metadata')],
      });
    },
  );
});

describe('times', () => {
  it.each([
    [[[TAG.taken, '2025:01:02 03:04:05']], new Date(2025, 0, 2, 3, 4, 5)],
    [
      [
        [TAG.taken, '2025:01:02 03:04:05'],
        [TAG.zone, '+09:00'],
      ],
      new Date('2025-01-01T18:04:05Z'),
    ],
    [[[TAG.taken, '0000:00:00 00:00:00']], undefined],
    [[[TAG.taken, '2025-01-02']], undefined],
  ])('reads %j', (tags, timestamp) => {
    expect(readGeneration(jpeg(exif(...tags))).timestamp).toEqual(timestamp);
  });
});

describe('sidecars', () => {
  const windows = INFOTEXT.replaceAll('\n', '\r\n');
  it.each([
    ['a BOM', Buffer.from(`\ufeff${windows}\r\n`)],
    ['UTF-16', utf16(`\ufeff${windows}`)],
    ['UTF-16 without a BOM', utf16(windows).swap16()],
  ])('reads text with %s', (_, bytes) => {
    expect(readSidecar('Ãn image.TXT', bytes)).toMatchObject(HERON);
  });

  it('takes plain text for the prompt', () => {
    expect(readSidecar('a.TXT', 'a heron\nTemplate: A4\n')).toEqual({
      generator: null,
      prompt: 'a heron\nTemplate: A4',
      parameters: {},
      operation: 'generate',
      inputs: [],
      warnings: [],
    });
  });

  it.each(
    [
      { Prompt: HERON.prompt, negative_prompt: 'blur', seed: '7' },
      { prompt: HERON.prompt, parameters: { negativePrompt: 'blur', seed: 7 } },
      { id: 'job', input: { prompt: HERON.prompt, negative: 'blur', seed: 7 } },
      [{ prompt: HERON.prompt, negative: 'blur', seed: 7 }],
    ].map((json) => [json]),
  )('reads generic JSON (%#)', (json) => {
    expect(readSidecar('a.json', json)).toEqual({ ...HERON, generator: null });
  });

  it('keeps an amount that is no number as written', () => {
    expect(readSidecar('a.json', { prompt: 'x', cfg_scale: '7,5' }).parameters).toEqual({
      cfgScale: '7,5',
    });
  });

  it('says why broken JSON gave nothing', () => {
    expect(readSidecar('a.json', '{"prompt": ')).toMatchObject({
      prompt: '',
      warnings: expect.arrayContaining([expect.stringContaining('valid JSON')]),
    });
  });

  it("only completes the image's own metadata", () => {
    const caption = [{ name: 'a.txt', bytes: Buffer.from('a caption') }];
    expect(readGeneration(pngWith({ parameters: INFOTEXT }), caption)).toMatchObject(HERON);
    expect(readGeneration(pngWith({ parameters: 'Steps: 20, Seed: 7' }), caption)).toMatchObject({
      generator: 'automatic1111',
      prompt: 'a caption',
      parameters: { seed: 7 },
    });
  });
});

function expectStorable({ prompt, parameters, warnings }) {
  const check = (value, depth) => {
    if (typeof value === 'string') expect(value.isWellFormed() && !value.includes('\0')).toBe(true);
    if (typeof value === 'number') expect(Math.abs(value)).toBeLessThan(2 ** 53);
    if (typeof value !== 'object' || value === null) return;
    expect(depth).toBeLessThanOrEqual(LIMITS.parametersDepth);
    for (const part of Object.entries(value).flat()) check(part, depth + 1);
  };
  for (const value of [prompt, parameters, warnings]) check(value, 1);
  expect(prompt.length).toBeLessThanOrEqual(LIMITS.promptCharacters);
  expect(Buffer.byteLength(JSON.stringify(parameters))).toBeLessThanOrEqual(LIMITS.parametersBytes);
}

describe('what is returned', () => {
  it.each([
    ['9007199254740991', 9007199254740991],
    ['9007199254740993', '9007199254740993'],
    ['-1', undefined],
  ])('gives the seed %s exactly', (digits, seed) => {
    expect(readSidecar('a.json', `{"prompt": "x", "seed": ${digits}}`).parameters.seed).toBe(seed);
    expect(readPng({ parameters: `Steps: 1, Seed: ${digits}` }).parameters.seed).toBe(seed);
  });

  it('holds nothing private', () => {
    const { parameters } = readSidecar('a.json', {
      prompt: 'x',
      model: 'C:\\Users\\Ana Lima\\models\\base.ckpt',
      folder: '/home/ana',
      note: 'from /Users/ana/in.png',
      source: 'https://ana:pw@cdn.example/home/in.png?X-Signature=abc',
      nested: {
        User: 'ana',
        api_key: 'k',
        mask: 'data:image/png;base64,AAAA',
        image: png().toString('base64'),
        kept: 'org/name',
      },
    });
    expect(parameters).toEqual({
      model: 'base.ckpt',
      folder: '~',
      note: 'from ~/in.png',
      source: 'https://cdn.example/home/in.png',
      nested: { kept: 'org/name' },
    });
  });

  it('is cut to the limits, with a warning for each', () => {
    const generation = readSidecar('a.json', {
      prompt: `\0\ud800${'🪶'.repeat(LIMITS.promptCharacters)}`,
      seed: 7,
      deep: JSON.parse('['.repeat(40) + ']'.repeat(40)),
      wide: Array(100_000).fill(123),
    });
    expectStorable(generation);
    expect(Object.keys(generation.parameters)).toEqual(['seed', 'deep']);
    expect(generation.warnings).toHaveLength(3);
  });

  it('is storable after any damage to a file', () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 });
    const files = fc.constantFrom(
      ...CONTAINERS.map(([, file]) => file),
      pngWith({ prompt: comfyGraph() }),
    );
    fc.assert(
      fc.property(files, edits, fc.nat(40), (file, changes, cut) => {
        const damaged = Buffer.from(file.subarray(0, file.length - cut));
        for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
        expectStorable(readGeneration(damaged, [{ name: 'a.txt', bytes: damaged }]));
      }),
      { seed: 4, numRuns: 600 },
    );
  });

  it('is storable, and no reader fails, whatever replaces a value', () => {
    const documents = fc.constantFrom(
      comfyGraph(),
      comfyWorkflow([editorNode(1, 'CLIPTextEncode', ['x'], { text: 90 })]),
      { sui_image_params: { prompt: 'x', loras: ['a'], loraweights: [1] } },
      { prompt: 'x', version: 'Fooocus', loras: [['a', 1]], lora_combined_1: 'a : 1' },
      { uc: '', v4_prompt: { caption: { char_captions: [{}] } } },
      { app_id: '', image: { prompt: [{ prompt: 'x', weight: 1 }, {}] } },
      { c: 'x', seed: 1, v2: { loras: [{ file: 'a' }] } },
    );
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
      fc.constantFrom(['good', 0], ['sampler', 1], '\0\udc00', 1e300),
    );
    fc.assert(
      fc.property(
        documents,
        fc.array(fc.tuple(fc.nat(40), values), { maxLength: 4 }),
        (document, changes) => {
          const replacements = new Map(changes);
          let position = 0;
          const text = JSON.stringify(document, (key, value) =>
            key && replacements.has(position++)
              ? structuredClone(replacements.get(position - 1))
              : value,
          );
          const generation = readSidecar('a.json', text);
          expectStorable(generation);
          expect(generation.warnings.join()).not.toContain('could not be read');
        },
      ),
      { seed: 4, numRuns: 600 },
    );
  });
});
