import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { noise, plain, png } from './support/pictures.js';
import { startService } from './support/service.js';

const PATCH = { x: 40, y: 10, width: 20, height: 12 };

let service;
let sessions = 0;

beforeAll(async () => {
  service = await startService();
});
afterAll(() => service.stop());

/** Records two pictures, given as sharp pipelines, and returns a way to call their comparison. */
async function pairOf(...pictures) {
  const sessionId = `pair-${sessions++}`;
  for (const picture of pictures) {
    await service.record(sessionId, picture ? { image: await picture.toBuffer() } : 'no picture');
  }
  return (route, options = {}, headers = {}) =>
    service.get(
      `/sessions/${sessionId}/compare${route}`,
      { iterationIndex1: 0, iterationIndex2: 1, ...options },
      headers,
    );
}

async function measure(first, second) {
  const get = await pairOf(first, second);
  return (await get('/visual')).data;
}

function patched() {
  const { x: left, y: top, width, height } = PATCH;
  const input = { create: { width, height, channels: 3, background: 'white' } };
  return plain('navy').composite([{ input, left, top }]).png();
}

async function open(bytes) {
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  const at = (x, y) => [...data.subarray(3 * (y * info.width + x)).subarray(0, 3)];
  return { size: [info.width, info.height], at };
}

describe('the figures', () => {
  it('locate a change, alone and within a comparison', async () => {
    const get = await pairOf(plain('navy').png(), patched());
    const { data } = await get('/visual');
    expect(data).toMatchObject({
      identical: false,
      changedRatio: (20 * 12) / (64 * 48),
      regions: [{ ...PATCH, changedRatio: 1 }],
      width: 64,
      height: 48,
      resized: false,
    });
    expect(data.ssim).toBeLessThan(0.95);
    expect((await get('', { visual: true })).data.differences.visual).toEqual(data);
    expect((await get('')).data.differences).not.toHaveProperty('visual');
    for (const url of [data.heatmapUrl, data.sideBySideUrl]) {
      expect((await fetch(url)).headers.get('content-type')).toBe('image/png');
    }
  });

  const grey = () => plain('#777777');
  const clear = (colour) =>
    sharp({ create: { width: 8, height: 8, channels: 4, background: { ...colour, alpha: 0 } } });
  const twoFrames = () => {
    const frames = Buffer.concat([Buffer.alloc(64 * 48 * 3, 0), Buffer.alloc(64 * 48 * 3, 255)]);
    return sharp(frames, { raw: { width: 64, height: 96, channels: 3, pageHeight: 48 } });
  };

  it.each([
    ['one file', () => [noise(1).png(), noise(1).png()]],
    ['two formats', () => [noise(1).png(), noise(1).webp({ lossless: true })]],
    ['an opaque alpha channel', () => [noise(1).png(), noise(1).ensureAlpha().png()]],
    ['greyscale', () => [grey().png(), grey().toColourspace('b-w').png()]],
    ['greyscale with alpha', () => [grey().png(), grey().ensureAlpha().toColourspace('b-w').png()]],
    ['16 bits', () => [noise(1).png(), noise(1).toColourspace('rgb16').png()]],
    ['16-bit greyscale', () => [grey().png(), grey().toColourspace('grey16').png()]],
    [
      'hidden colour',
      () => [clear({ r: 9, g: 0, b: 0 }).png(), clear({ r: 0, g: 200, b: 0 }).png()],
    ],
    [
      'EXIF rotation',
      () => [noise(1).rotate(90).png(), noise(1).withMetadata({ orientation: 6 }).png()],
    ],
    ['the first frame of a GIF', () => [plain('black').png(), twoFrames().gif()]],
    [
      'the first frame of a WebP',
      () => [plain('black').png(), twoFrames().webp({ lossless: true })],
    ],
  ])('see one picture through %s', async (_, make) => {
    expect(await measure(...make())).toMatchObject({
      identical: true,
      changedRatio: 0,
      ssim: 1,
      regions: [],
      resized: false,
    });
  });

  it('count transparency as a change', async () => {
    const figures = await measure(plain('white').png(), plain('white').ensureAlpha(0.5).png());
    expect(figures.changedRatio).toBe(1);
  });

  it('bring two sizes to the smaller, and say so', async () => {
    const get = await pairOf(plain('navy', 128, 96).png(), plain('navy').png());
    const { visual, warnings } = (await get('', { visual: true })).data.differences;
    expect(visual).toMatchObject({
      identical: false,
      changedRatio: 0,
      width: 64,
      height: 48,
      resized: true,
      note: 'The pictures are 128×96 and 64×48, and were resized to 64×48 to be compared.',
    });
    expect(warnings).toEqual([visual.note]);
  });

  it('take a single pixel beside a strip', async () => {
    const get = await pairOf(plain('red', 1, 1).png(), plain('blue', 5000, 2).png());
    const { data } = await get('/visual');
    expect(data).toMatchObject({ changedRatio: 1, note: expect.stringMatching(/shapes differ/) });
    expect((await get('/image', { mode: 'side-by-side' })).status).toBe(200);
  });

  it('are right for many pairs at once', async () => {
    const pairs = [];
    for (let width = 65; width < 73; width++) {
      pairs.push(await pairOf(plain('red', width).png(), plain('blue', width).png()));
    }
    const replies = await Promise.all([...pairs, ...pairs].map((get) => get('/visual')));
    expect(replies.map(({ data }) => data.regions[0].width)).toEqual(
      replies.map((_, i) => 65 + (i % 8)),
    );
  });

  it('follow the pictures when a session id is used again', async () => {
    const ratioAfter = async (seed) => {
      await service.record('again', { image: await png(1) }, { image: await png(seed) });
      const query = { iterationIndex1: 0, iterationIndex2: 1 };
      const { data } = await service.get('/sessions/again/compare/visual', query);
      await service.delete('/sessions/again');
      return data.changedRatio;
    };
    expect(await ratioAfter(2)).toBeGreaterThan(0.9);
    expect(await ratioAfter(1)).toBe(0);
  });
});

describe('an outpaint', () => {
  const SOURCE = { x: 72, y: 40, width: 128, height: 96 };
  const WHOLE = { x: 0, y: 0, width: 256, height: 192 };
  const scene = (seed = 1) => noise(seed, 32, 24).resize(256, 192).png().toBuffer();
  const crop = async (seed) => {
    const { x: left, y: top, width, height } = SOURCE;
    return sharp(await scene(seed)).extract({ left, top, width, height });
  };
  const enlarged = async (picture, by) => {
    const { data, info } = await picture.toBuffer({ resolveWithObject: true });
    return sharp(data).resize(info.width * by);
  };

  it.each([
    ['as it is', 1, 1],
    ['upscaled', 1, 2],
    ['upscaled by a half', 1, 1.5],
    ['beside an upscaled crop', 3, 1],
  ])('is cold where its source lies, and hot around it: %s', async (_, sourceBy, wholeBy) => {
    const source = await enlarged(await crop(), sourceBy);
    const get = await pairOf(source, await enlarged(sharp(await scene()), wholeBy));
    const { data } = await get('/visual');
    expect(data).toMatchObject({ identical: false, width: 256, boxes: [SOURCE, WHOLE] });
    expect(data.changedRatio).toBeCloseTo(0.75, 2);
    const { at } = await open((await get('/image')).bytes);
    expect(at(SOURCE.x - 1, SOURCE.y)).toEqual([170, 0, 40]);
    expect(new Set(at(SOURCE.x + 1, SOURCE.y + 1)).size).toBe(1);
    const swapped = await get('/visual', { iterationIndex1: 1, iterationIndex2: 0 });
    expect(swapped.data.boxes).toEqual([WHOLE, SOURCE]);
  });

  it.each([
    ['another picture', () => crop(2)],
    ['a blank one', () => plain('grey', 128, 96).png()],
    ['a mere upscale', async () => enlarged(sharp(await scene()), 2)],
  ])('is not seen in %s', async (_, other) => {
    const figures = await measure(sharp(await scene()), await other());
    expect([figures.resized, figures.boxes]).toEqual([true, undefined]);
  });
});

describe('the pictures', () => {
  it('colour the change in a heat map, which has an ETag', async () => {
    const get = await pairOf(plain('navy').png(), patched());
    const { bytes, headers } = await get('/image', { mode: 'heatmap' });
    const { size, at } = await open(bytes);
    expect(size).toEqual([64, 48]);
    expect(at(PATCH.x, PATCH.y)).toEqual([170, 0, 40]);
    expect(new Set(at(PATCH.x - 1, PATCH.y)).size).toBe(1);

    const known = { 'if-none-match': headers.get('etag') };
    expect((await get('/image', { mode: 'heatmap' }, known)).status).toBe(304);
    expect((await get('/image', { mode: 'side-by-side' }, known)).status).toBe(200);
  });

  it('stand side by side at one height, the first on the left', async () => {
    const get = await pairOf(plain('red', 128, 96).png(), plain('blue', 48, 48).png());
    const { size, at } = await open((await get('/image', { mode: 'side-by-side' })).bytes);
    expect(size).toEqual([64 + 16 + 48, 48]);
    expect([at(0, 0), at(70, 0), at(127, 47)]).toEqual([
      [255, 0, 0],
      [255, 255, 255],
      [0, 0, 255],
    ]);
    const swapped = { mode: 'side-by-side', iterationIndex1: 1, iterationIndex2: 0 };
    expect((await open((await get('/image', swapped)).bytes)).at(0, 0)).toEqual([0, 0, 255]);
  });
});

it.each(['/visual', '/image'])('%s names the iteration that has no image', async (route) => {
  const get = await pairOf(plain('red').png(), undefined);
  expect(await get(route)).toMatchObject({
    status: 404,
    body: { code: 'NOT_FOUND', error: expect.stringMatching(/^Iteration 1 .* without an image/) },
  });
});
