import { stat } from 'node:fs/promises';
import {
  FILLED_IN_WARNING,
  RERATED_WARNING,
  type SentFile,
} from '../../library/importing/import-report.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { countsLine, failureLine, LINK_WARNING, shownPath, videosLine } from '../import-lines.js';
import { type ImportFlags, importingCommand, openImporter } from '../importing.js';
import type { Service } from '../service.js';
import { paint, printable, printableJson } from '../terminal.js';
import { invalid, withReply } from '../with-service.js';

export const watchCommand = importingCommand('watch')
  .description('import a folder, then each new image as it is finished')
  .argument('<folder>', "the generator's output folder")
  .option('--json', 'print a line of JSON for each file')
  .action(withReply(watch));

async function watch(service: Service, folder: string, flags: ImportFlags): Promise<undefined> {
  const base = absolutePath(folder);
  if (!(await stat(base).catch(() => undefined))?.isDirectory()) {
    throw invalid(`There is no folder '${base}' to watch.`);
  }
  const { watchFolder } = await import('../../library/importing/watch/watch-folder.js');
  const importer = await openImporter(service, base, { ...flags, isWholeFolder: true });
  console.error(printable(`Watching ${base}; press Ctrl-C to stop.`));
  if (flags.link) console.error(LINK_WARNING);

  const counts = { imported: 0, duplicate: 0, failed: 0, skipped: 0 };
  for await (const { files = [], videos = [], outage } of watchFolder(
    importer,
    service.connection,
  )) {
    if (outage) console.error(printable(`${outage} Still trying.`));
    if (videos.length > 0) console.error(videosLine(videos, base));
    counts.skipped += videos.length;
    for (const file of files) {
      counts[file.status]++;
      for (const line of flags.json ? [printableJson(file)] : linesOf(file, base))
        console.log(line);
    }
  }
  console.error(
    `\n${countsLine(counts)}${counts.skipped > 0 ? `, ${counts.skipped} skipped` : ''}.`,
  );
}

function linesOf(file: SentFile, base: string): string[] {
  const { name, status, sessionId = '', index = '', reason = '', warnings, restored } = file;
  const isUpdated = [FILLED_IN_WARNING, RERATED_WARNING].some((text) => warnings.includes(text));
  if (status === 'duplicate' && !restored && !isUpdated) return [];
  if (status === 'failed') return [failureLine(file, base)];
  if (status === 'skipped') return [`skipped ${shownPath(name, base)}: ${printable(reason)}`];
  const notes = restored ? ['Its missing or damaged image was put back.'] : warnings;
  return [
    `${paint('bold', sessionId)} ${paint('yellow', `#${index}`)}  ${shownPath(name, base)}`,
    ...notes.map((note) => `    ${paint('dim', note)}`),
  ];
}
