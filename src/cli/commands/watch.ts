import { isFolder } from '../../library/files/base-folder.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import type { Service } from '../api.js';
import { arrivalLines, countsLine, LINK_WARNING, videosLine } from '../import-lines.js';
import { type ImportFlags, LINK, openImporter, sortingCommand } from '../importing.js';
import { printable, printableJson } from '../terminal.js';

export const watchCommand = sortingCommand(
  'watch',
  'import a folder, then each new image as it is finished',
)
  .argument('<folder>', "the generator's output folder")
  .option(...LINK)
  .replies(watch, 'print a line of JSON for each file');

async function watch(service: Service, folder: string, flags: ImportFlags): Promise<undefined> {
  const base = absolutePath(folder);
  if (!(await isFolder(base))) throw invalid(`There is no folder '${base}' to watch.`);
  const { watchFolder } = await import('../../library/importing/watch/watch-folder.js');
  const importer = await openImporter(service, base, { ...flags, isWholeFolder: true });
  console.error(printable(`Watching ${base}; press Ctrl-C to stop.`));
  if (flags.link) console.error(LINK_WARNING);

  const counts = { imported: 0, duplicate: 0, failed: 0, skipped: 0 };
  for await (const { files = [], videos = [], outage } of watchFolder(importer)) {
    if (outage) console.error(printable(`${outage} Still trying.`));
    if (videos.length > 0) console.error(videosLine(videos, base));
    counts.skipped += videos.length;
    for (const file of files) {
      counts[file.status]++;
      const lines = flags.json ? [printableJson(file)] : arrivalLines(file, base);
      for (const line of lines) console.log(line);
    }
  }
  const skipped = counts.skipped > 0 ? `, ${counts.skipped} skipped` : '';
  console.error(`\n${countsLine(counts)}${skipped}.`);
}
