// A page of the grid, as a browser loads it: each thumbnail is read from the database.
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from '../../test/support/library.js';
import { form } from '../../test/support/service.js';
import { median, range, report, timesOf } from '../figures.js';
import { call } from '../http.js';
import { generated, paintedPng } from '../pictures.js';
import { withBaseline, withService } from '../service.js';

const [PER_PAGE, PAGES] = [36, 4];
/** As many as a browser opens to one host. */
const CONNECTIONS = 6;
const [WARM_UP, LOADS] = [150, 50];
const pathOf = (index) => `/sessions/grid/iterations/${index}/image?maxSize=256`;

export async function measure({ engine, libraries }) {
  const library = await libraries.of(engine, 1000);
  const folder = await scratchFolder();
  try {
    await withService({ library }, (service) => fill(service, folder));
    const ours = await withService({ library }, ({ url }) =>
      typicalPage((index) => `${url}/api/v1${pathOf(index)}`),
    );
    const theirs = await withBaseline('static-files.js', [folder], {}, (url) =>
      typicalPage((index) => `${url}/${index}.webp`),
    );
    const what = `A grid page of ${PER_PAGE} stored thumbnails`;
    report(what, 'ms', ours, ['Static files', theirs], { most: 2 });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Records the pictures, and saves their thumbnails as files too. */
async function fill(service, folder) {
  const pngs = await Promise.all(range(4).map((seed) => paintedPng(seed, 256)));
  const indices = range(PER_PAGE * PAGES);
  const images = indices.map((at) => ({ image: generated(pngs[at % pngs.length], 'a cat', at) }));
  await service.record('grid', ...images);
  // A search by picture waits for the thumbnails.
  while ((await service.post('/search/image', form({ image: pngs[0] }))).data.pending > 0);
  for (const index of indices) {
    await writeFile(join(folder, `${index}.webp`), (await service.get(pathOf(index))).bytes);
  }
}

async function typicalPage(urlOf) {
  const load = (page) => {
    const left = range(PER_PAGE).map((at) => page * PER_PAGE + at);
    const connection = async () => {
      while (left.length > 0) await call(urlOf(left.shift()));
    };
    return Promise.all(range(CONNECTIONS).map(connection));
  };
  const times = await timesOf(range(WARM_UP + LOADS), (turn) => load(turn % PAGES));
  return median(times.slice(WARM_UP));
}
