import { execFileSync } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { newLibrary } from '../../test/support/library.js';
import { startService } from '../../test/support/service.js';
import { note, range, report, timed } from '../figures.js';
import { slowestDuring } from '../http.js';
import { importFolder, writeOutputFolder } from '../import-folder.js';
import { paintedPng } from '../pictures.js';

const COPY_FILES = fileURLToPath(new URL('../baselines/copy-files.js', import.meta.url));

export async function measure({ engine, prompts, sized }) {
  const count = sized(1000);
  const library = await newLibrary({ embedded: engine === 'embedded' });
  const [folder, copies] = ['output', 'copies'].map((name) => join(library.dataDir, name));
  const pngs = await Promise.all(range(4).map((seed) => paintedPng(seed)));
  await writeOutputFolder(folder, count, prompts, (turn) => pngs[turn % pngs.length]);
  await mkdir(copies);
  // Or whichever runs first pays for writing the folder out.
  execFileSync('sync');

  const copying = await timed(() => execFileSync(process.execPath, [COPY_FILES, folder, copies]));
  const service = await startService({ library });
  let importing;
  const [health, others] = await slowestDuring(
    [`${service.url}/healthz`, `${service.url}/api/v1/sessions`],
    async () => {
      importing = await timed(() => importFolder(service, folder, count));
    },
  );
  const importingAgain = await timed(() => importFolder(service, folder, count));
  await service.stop();
  await library.remove();

  const perSecond = (ms) => (1000 * count) / ms;
  report(
    `${count} files of ${(pngs[0].length / 1e6).toFixed(1)} MB`,
    'files/s',
    perSecond(importing),
    ['bare copy', perSecond(copying)],
    { least: 0.5 },
  );
  report('The same folder again', 'ms', importingAgain, ['first import', importing], { most: 0.1 });
  note('Slowest /healthz meanwhile', 'ms', health);
  note('Slowest list of sessions meanwhile', 'ms', others);
}
