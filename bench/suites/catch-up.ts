import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newLibrary, scratchFolder } from '../../test/support/library.js';
import { png } from '../../test/support/pictures.js';
import { range, report, timed } from '../figures.js';
import { writeOutputFolder } from '../import-folder.js';
import { withService } from '../service.js';

export const maxRuns = 1;

/** Small files make the first import as quick as it can be, which is the harder baseline. */
export async function measure({ engine, prompts, sized }) {
  const [count, scratch] = [sized(50_000), await scratchFolder()];
  const path = join(scratch, 'output');
  const library = await newLibrary({ embedded: engine === 'embedded' });
  const options = { library, env: { PENTIMENTO_IMPORT_ROOTS: path } };

  async function caughtUp(service) {
    for (; ; await sleep(50)) {
      const [{ state, pictures, problem }] = (await service.get('/folders')).data.items;
      if (problem) throw new Error(problem);
      if (state === 'watching' && pictures === count) return;
    }
  }

  try {
    const pngs = await Promise.all(range(4).map((seed) => png(seed)));
    await writeOutputFolder(path, count, prompts, (turn) => pngs[turn % pngs.length]);
    const first = await withService(options, (service) =>
      timed(() => service.post('/folders', { path }).then(() => caughtUp(service))),
    );
    const again = await withService(options, (service) => timed(() => caughtUp(service)));
    const what = `Catch up on an unchanged folder of ${count.toLocaleString('en')} files`;
    report(what, 'ms', again, ['Its first import', first], { most: 0.1 });
  } finally {
    await library.remove();
    await rm(scratch, { recursive: true });
  }
}
