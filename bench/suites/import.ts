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
  let importing, importingAgain, health, others;
  try {
    [health, others] = await slowestDuring(
      [`${service.url}/healthz`, `${service.url}/api/v1/sessions`],
      async () => {
        importing = await timed(() => importFolder(service, folder, count));
      },
    );
    importingAgain = await timed(() => importFolder(service, folder, count));
  } finally {
    await service.stop();
    await library.remove();
  }

  const perSecond = (ms) => (1000 * count) / ms;
  report(
    `Import ${count.toLocaleString('en')} files of ${(pngs[0].length / 1e6).toFixed(1)} MB`,
    'files/s',
    perSecond(importing),
    ['Bare copy', perSecond(copying)],
    { least: 0.6 },
  );
  report('Import the same folder again', 'ms', importingAgain, ['The first time', importing], {
    most: 0.1,
  });
  note('Slowest /healthz meanwhile', 'ms', health);
  note('Slowest list of sessions meanwhile', 'ms', others);
}
