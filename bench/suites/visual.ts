import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compare } from 'odiff-bin';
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

const typical = async (turns, work) => median((await timesOf(turns, work)).slice(WARM_UP));

export async function measure({ engine, oncePerRun }) {
  const turns = range(WARM_UP + PAIRS);
  const pairs = await oncePerRun('pairs', () => Promise.all(turns.map(pairOf)));
  const library = await newLibrary({ embedded: engine === 'embedded' });
  const filesOf = (turn) => [0, 1].map((side) => join(library.dataDir, `${turn}-${side}.png`));
  try {
    const [uncached, cached] = await timeService(library, pairs);
    for (const turn of turns) {
      for (const [side, file] of filesOf(turn).entries()) await writeFile(file, pairs[turn][side]);
    }
    // A flag in place of the third path spares odiff from drawing and saving a picture.
    const odiff = await typical(turns, (turn) => compare(...filesOf(turn), '--parsable-stdout'));

    const what = 'Visual comparison, uncached';
    report(what, 'ms', uncached, ['odiff', odiff], { most: 1 });
    note('Cached', 'ms', cached);
  } finally {
    await library.remove();
  }
}

/** The typical time of a first comparison, and of a second. */
async function timeService(library, pairs) {
  const service = await startService({ library });
  try {
    for (const image of pairs.flat()) await service.record('pixels', { image });
    const turns = range(pairs.length);
    const overHttp = (turn) =>
      call(
        `${service.url}/api/v1/sessions/pixels/compare/visual?iterationIndex1=${2 * turn}&iterationIndex2=${2 * turn + 1}`,
      );
    return [await typical(turns, overHttp), await typical(turns, overHttp)];
  } finally {
    await service.stop();
  }
}
