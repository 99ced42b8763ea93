// Finds shrunk, recompressed copies of real pictures among near twins. docs/history.md has the method.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { form, startService } from '../test/support/service.js';

const GATE = { first: 0.97, unrelated: 0.3 };
const SIDE = 768;
/** Each copy's longer side and JPEG quality, in turn. */
const COPIES = [
  [512, 80],
  [256, 50],
  [400, 35],
  [600, 65],
  [200, 75],
];

/** Five takes of one picture, as a session of small edits has them. */
async function takesOf(bytes) {
  const base = await sharp(bytes)
    .autoOrient()
    .flatten()
    .resize(SIDE, SIDE, { fit: 'inside' })
    .png()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = base.info;
  const patched = async (x, y, share) => {
    const area = {
      left: Math.round(width * x),
      top: Math.round(height * y),
      width: Math.round(width * share),
      height: Math.round(height * share),
    };
    const input = await sharp(base.data).extract(area).rotate(180).linear(0.8, 35).toBuffer();
    return sharp(base.data).composite([{ input, left: area.left, top: area.top }]);
  };
  const edits = [
    await patched(0.45, 0.3, 0.08),
    await patched(0.2, 0.55, 0.25),
    sharp(base.data)
      .toColourspace('srgb')
      .recomb([
        [1.06, 0, 0],
        [0, 1, 0],
        [0, 0, 0.94],
      ]),
    sharp(base.data).extract({ left: 8, top: 0, width: width - 8, height }),
  ];
  return [
    base.data,
    ...(await Promise.all(edits.map((edit) => edit.png({ compressionLevel: 1 }).toBuffer()))),
  ];
}

/** The folder's pictures that are large enough to be shrunk, without near duplicates. */
async function picturesIn(folder) {
  const found = [];
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    if (!/\.(png|jpe?g|webp)$/i.test(name)) continue;
    const bytes = await readFile(join(folder, name));
    const { width, height } = await sharp(bytes).metadata();
    if (Math.min(width, height) < 256) continue;
    const motif = await sharp(bytes)
      .flatten()
      .greyscale()
      .resize(8, 8, { fit: 'fill' })
      .raw()
      .toBuffer();
    const isLike = (other) => motif.every((level, at) => Math.abs(level - other.motif[at]) < 24);
    if (!found.some(isLike)) found.push({ bytes, motif });
  }
  return found.map(({ bytes }) => bytes);
}

export async function evaluate(folder) {
  const service = await startService({ env: { PENTIMENTO_DEMO: 'false' } });
  const search = async (image, turn) => {
    const [side, quality] = COPIES[turn % COPIES.length];
    const copy = await sharp(image)
      .resize(side, side, { fit: 'inside' })
      .jpeg({ quality })
      .toBuffer();
    return (await service.post('/search/image?limit=1', form({ image: copy }))).data.items[0];
  };
  try {
    const sessions = [];
    let unrelated = 0;
    for (const bytes of await picturesIn(folder)) {
      const takes = await takesOf(bytes);
      unrelated = Math.max(unrelated, (await search(takes[0], sessions.length))?.similarity ?? 0);
      await service.record(`work-${sessions.length}`, ...takes.map((image) => ({ image })));
      sessions.push(takes);
    }

    const hits = [];
    for (const [work, takes] of sessions.entries()) {
      for (const [index, take] of takes.entries()) {
        const hit = await search(take, work + index);
        hits.push({ ...hit, isRight: hit.sessionId === `work-${work}` && hit.index === index });
      }
    }
    const right = hits.filter(({ isRight }) => isRight);
    console.log(`The original is first for ${right.length} of ${hits.length} copies.`);
    console.log(`Its lowest similarity is ${Math.min(...right.map((hit) => hit.similarity))}.`);
    console.log(`The highest for an unrelated picture is ${unrelated}.`);
    return (
      right.length >= GATE.first * hits.length && hits.length > 0 && unrelated < GATE.unrelated
    );
  } finally {
    await service.stop();
  }
}
