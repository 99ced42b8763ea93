// Search by picture, among pictures that each have a signature and a thumbnail.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { writeFiles } from '../../test/import.fixture.js';
import { noise } from '../../test/support/pictures.js';
import { form, spawnService } from '../../test/support/service.js';
import { median, note, range, report, timed, timesOf } from '../figures.js';
import { paintedPng } from '../pictures.js';

const SOUGHT = 20;
const PER_IMPORT = 1000;

export async function measure({ engine, libraries, sized }) {
  const folder = await mkdtemp(join(tmpdir(), 'pentimento-pictures-'));
  const library = await libraries.of(engine, 1);
  const service = await spawnService({ library, env: { PENTIMENTO_IMPORT_ROOTS: folder } });
  const search = async (image) => (await service.post('/search/image', form({ image }))).data;
  try {
    const originals = await Promise.all(range(SOUGHT).map((seed) => paintedPng(seed)));
    await service.record('sought', ...originals.map((image) => ({ image })));
    const copies = await Promise.all(
      originals.map((image) => sharp(image).resize(400).jpeg().toBuffer()),
    );
    const typical = async () => {
      while ((await search(copies[0])).pending > 0);
      const times = await timesOf(range(SOUGHT), async (index) => {
        const [first] = (await search(copies[index])).items;
        if (first.sessionId !== 'sought' || first.index !== index)
          throw new Error('A copy was missed.');
      });
      return median(times);
    };

    await fill(service, folder, 0, PER_IMPORT);
    const small = await typical();
    const size = sized(100_000);
    await fill(service, folder, PER_IMPORT, size);
    const ms = await timed(async () => {
      while ((await search(copies[0])).pending > 0);
    });
    note('Making the thumbnails that were left', 's', ms / 1000);
    report(`Search by picture among ${size}`, 'ms', await typical(), ['among 1,000', small]);
  } finally {
    for (const id of ['sought', 'pictures']) await service.delete(`/sessions/${id}`);
    await service.stop();
    await rm(folder, { recursive: true });
  }
}

/** Small pictures, since a signature is the same size whatever the picture's. */
async function fill(service, folder, from, to) {
  for (let start = from; start < to; start += PER_IMPORT) {
    const files = range(PER_IMPORT).map(async (at) => [
      `${at}.png`,
      await noise(start + at, 12, 12)
        .png()
        .toBuffer(),
    ]);
    await writeFiles(folder, Object.fromEntries(await Promise.all(files)));
    await service.post('/sessions/pictures/imports', { paths: [folder] });
  }
}
