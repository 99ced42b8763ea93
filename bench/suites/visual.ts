import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compare } from 'odiff-bin';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { newLibrary } from '../../test/support/library.js';
import { startService } from '../../test/support/service.js';
import { median, note, range, report, timesOf } from '../figures.js';
import { call } from '../http.js';
import { paintedPng } from '../pictures.js';

const [WARM_UP, PAIRS] = [4, 20];

/** Every other pair is wholly different, as from a new seed; the rest differ in a patch, as from inpainting. */
async function pairOf(turn) {
  const [first, other] = await Promise.all([paintedPng(turn), paintedPng(-turn - 1)]);
  if (turn % 2 === 0) return [first, other];
  const patch = await sharp(other).resize(300, 300).toBuffer();
  return [
    first,
    await sharp(first)
      .composite([{ input: patch }])
      .removeAlpha()
      .png({ adaptiveFiltering: true })
      .toBuffer(),
  ];
}

export async function measure({ engine }) {
  const library = await newLibrary({ embedded: engine === 'embedded' });
  const service = await startService({ library });
  const turns = range(WARM_UP + PAIRS);
  const filesOf = (turn) => [0, 1].map((side) => join(library.dataDir, `${turn}-${side}.png`));
  for (const turn of turns) {
    for (const [side, image] of (await pairOf(turn)).entries()) {
      await service.record('pixels', { image });
      await writeFile(filesOf(turn)[side], image);
    }
  }

  const typical = async (work) => median((await timesOf(turns, work)).slice(WARM_UP));
  const overHttp = (turn) =>
    call(
      `${service.url}/api/v1/sessions/pixels/compare/visual?iterationIndex1=${2 * turn}&iterationIndex2=${2 * turn + 1}`,
    );
  const [uncached, cached] = [await typical(overHttp), await typical(overHttp)];
  await service.stop();

  // A flag in place of the third path spares odiff from drawing and saving a picture.
  const odiff = await typical((turn) => compare(...filesOf(turn), '--parsable-stdout'));
  const matched = await typical(async (turn) => {
    const [first, second] = (await Promise.all(filesOf(turn).map((file) => readFile(file)))).map(
      (bytes) => PNG.sync.read(bytes),
    );
    pixelmatch(first.data, second.data, undefined, first.width, first.height);
  });
  await library.remove();

  report('Two 1024² PNGs, uncached', 'ms', uncached, ['odiff', odiff], { most: 1 });
  report('Two 1024² PNGs, uncached', 'ms', uncached, ['pixelmatch', matched], { most: 0.5 });
  note('Cached', 'ms', cached);
}
