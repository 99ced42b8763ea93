import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../../test/support/command.js';
import { newLibrary, scratchFolder } from '../../test/support/library.js';
import { png } from '../../test/support/pictures.js';
import { report, timed } from '../figures.js';
import { importFolder, writeOutputFolder } from '../import-folder.js';
import { withService } from '../service.js';

export const maxRuns = 1;

export async function measure({ engine, prompts, sized }) {
  const [count, scratch] = [sized(10_000), await scratchFolder()];
  const folder = join(scratch, 'output');
  const library = await newLibrary({ embedded: engine === 'embedded' });
  try {
    // Small files make the import as quick as it gets.
    const pixels = await png('small');
    await writeOutputFolder(folder, count, prompts, () => pixels);
    await withService({ library }, async (service) => {
      // Undoing an import that made its session only hides that. Here each iteration is taken out.
      await service.post('/sessions', { id: 'imported' });
      const importing = await timed(() => importFolder(service, folder, count));
      const undoing = await timed(() => run(['undo'], library.env));
      const { data } = await service.get('/sessions/imported');
      if (data.erasedCount !== count) throw new Error('The undo fell short.');
      const what = `Undo an import of ${count.toLocaleString('en')} small files`;
      report(what, 'ms', undoing, ['The import', importing], { most: 1 });
    });
  } finally {
    await Promise.all([library.remove(), rm(scratch, { recursive: true })]);
  }
}
