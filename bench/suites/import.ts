import { execFileSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { newLibrary, scratchFolder } from '../../test/support/library.js';
import { median, range, report, timed, timesOf } from '../figures.js';
import { call } from '../http.js';
import { importFolder, writeOutputFolder } from '../import-folder.js';
import { paintedPng } from '../pictures.js';
import { THIS_BUILD } from '../released-build.js';
import { withService } from '../service.js';
import { usedHistory } from '../used-history.js';

const RECORDED = 500;

export async function measure({ engine, prompts, released, sized }) {
  const [count, scratch] = [sized(1000), await scratchFolder()];
  const folder = join(scratch, 'output');
  const pngs = await Promise.all(range(4).map((seed) => paintedPng(seed)));
  const drafts = usedHistory(prompts, RECORDED);

  const timesWith = async ({ main }) => {
    const library = await newLibrary({ embedded: engine === 'embedded' });
    // Or it pays for writing out what came before.
    execFileSync('sync');
    return withService({ library, main }, async (service) => {
      const recording = await timesOf(drafts, ({ prompt, dimensions, parameters, operation }) =>
        call(`${service.url}/api/v1/sessions/recorded/iterations`, {
          prompt,
          dimensions,
          parameters,
          operation,
        }),
      );
      const importing = () => timed(() => importFolder(service, folder, count, main));
      return [median(recording), await importing(), await importing()];
    }).finally(() => library.remove());
  };

  try {
    await writeOutputFolder(folder, count, prompts, (turn) => pngs[turn % pngs.length]);
    const [ours, theirs] = [await timesWith(THIS_BUILD), await timesWith(await released())];
    const files = `${count.toLocaleString('en')} files of ${(pngs[0].length / 1e6).toFixed(1)} MB`;
    const rows = ['Record an iteration, median', `Import ${files}`, 'Import the same folder again'];
    for (const [at, what] of rows.entries())
      report(what, 'ms', ours[at], ['0.2.0', theirs[at]], { most: 1 });
  } finally {
    await rm(scratch, { recursive: true });
  }
}
