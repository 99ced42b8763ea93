import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../test/support/command.js';
import { generated } from './pictures.js';
import { promptAt } from './prompts.js';

/** Writes `count` distinct generator files, whose pixels `pngAt` gives. */
export async function writeOutputFolder(folder, count, prompts, pngAt) {
  await mkdir(folder);
  for (let turn = 0; turn < count; turn++) {
    await writeFile(
      join(folder, `${turn}.png`),
      generated(pngAt(turn), promptAt(prompts, turn), turn),
    );
  }
}

export async function importFolder(service, folder, count, main = undefined) {
  const command = ['import', folder, '--session', 'imported'];
  const { stderr } = await run(command, service.library.env, { main });
  const { data } = await service.get('/sessions/imported');
  if (data?.iterationCount !== count) throw new Error(`The import fell short: ${stderr}`);
}
