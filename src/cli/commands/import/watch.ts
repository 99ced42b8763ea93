import { stat } from 'node:fs/promises';
import { Importer } from '../../../library/importing/client/importer.js';
import type { SentFile } from '../../../library/importing/client/send-files.js';
import { watchFolder } from '../../../library/importing/client/watch-folder.js';
import { FILLED_IN_WARNING, RERATED_WARNING } from '../../../library/importing/import-report.js';
import { absolutePath } from '../../../platform/common/absolute-path.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { paint, printable, printableJson } from '../../terminal.js';
import { withService } from '../../with-service.js';
import { untilInterrupted } from './interruption.js';
import { importCacheFolder, type ImportCommandOptions } from './options.js';
import { countsLine, failureLine, LINK_WARNING, shownPath, videosLine } from './report-lines.js';

export function watch(folder: string, options: ImportCommandOptions): Promise<void> {
  return withService(options, async (service) => {
    const base = absolutePath(folder);
    if (!(await stat(base).catch(() => undefined))?.isDirectory()) {
      throw new PentimentoError('VALIDATION_FAILED', `There is no folder '${base}' to watch.`);
    }

    const signal = untilInterrupted();
    const counts = { imported: 0, duplicate: 0, failed: 0 };
    let videos = 0;
    console.error(printable(`Watching ${base}; press Ctrl-C to stop.`));
    if (options.link) console.error(LINK_WARNING);
    const importer = await Importer.open(
      service,
      { ...options, base, signal },
      importCacheFolder(),
    );
    for await (const event of watchFolder(importer, base, signal)) {
      if ('outage' in event) {
        console.error(printable(`${event.outage} Still trying.`));
        continue;
      }
      if ('videos' in event) {
        videos += event.videos.length;
        console.error(videosLine(event.videos, base));
        continue;
      }
      for (const file of event.files) {
        if (file.status !== 'skipped') counts[file.status]++;
        for (const line of options.json ? [printableJson(file)] : linesOf(file, base)) {
          console.log(line);
        }
      }
    }
    await importer.saveCache();
    console.error(`\n${countsLine(counts)}${videos > 0 ? `, ${videos} skipped` : ''}.`);
  });
}

function linesOf(file: SentFile, base: string): string[] {
  const { name, status, sessionId = '', index = '', warnings, restored } = file;
  const isMended =
    restored === true ||
    [FILLED_IN_WARNING, RERATED_WARNING].some((text) => warnings.includes(text));
  if (status === 'duplicate' && !isMended) return [];
  if (status === 'failed') return [failureLine(file, base)];
  if (status === 'skipped')
    return [`skipped ${shownPath(name, base)}: ${printable(file.reason ?? '')}`];
  const notes = restored ? ['Its missing or damaged image was put back.'] : warnings;
  return [
    `${paint('bold', sessionId)} ${paint('yellow', `#${index}`)}  ${shownPath(name, base)}`,
    ...notes.map((note) => `    ${paint('dim', printable(note))}`),
  ];
}
