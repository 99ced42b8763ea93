import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { commonFolder } from '../../../client/importing/base-folder.js';
import {
  type DatedFile,
  dateFiles,
  sendFiles,
  type SentFile,
} from '../../../client/importing/send-files.js';
import { absolutePath } from '../../../common/absolute-path.js';
import { PentimentoError } from '../../../common/pentimento.error.js';
import { findFiles } from '../../../recording/files/find-files.js';
import { countsOf, failed } from '../../../recording/import/import-report.js';
import { counted } from '../../terminal.js';
import { show, withService } from '../../with-service.js';
import { INTERRUPTED, untilInterrupted } from './interruption.js';
import type { ImportCommandOptions } from './options.js';
import { clearProgress, drawProgress } from './progress-bar.js';
import { countsLine, reportLines } from './report-lines.js';

export function importPaths(given: string[], options: ImportCommandOptions): Promise<void> {
  return withService(options, async (service) => {
    const paths = given.map(absolutePath);
    const base = commonFolder(await Promise.all(paths.map(folderOf)));
    const { files, failures, skipped } = await findFiles(paths);
    if (files.length + failures.length === 0) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        `There is no PNG, JPEG, WebP, AVIF or GIF file in ${given.join(', ')}.`,
      );
    }

    const signal = untilInterrupted();
    const { dryRun = false } = options;
    const sent: SentFile[] = [];
    try {
      const all: DatedFile[] = [];
      for await (const some of dateFiles(files, signal)) {
        drawProgress('Reading  ', all.push(...some), files.length);
      }
      const activity = dryRun ? 'Checking ' : 'Importing';
      drawProgress(activity, 0, files.length);
      for await (const some of sendFiles(service, all, { ...options, base, signal })) {
        drawProgress(activity, sent.push(...some), files.length);
      }
      clearProgress();
    } catch (error) {
      clearProgress();
      if (sent.length > 0) console.error(`Stopped after ${countsLine(countsOf(sent), dryRun)}.`);
      throw error;
    }

    const reported = [...sent, ...failures.map(failed)];
    const counts = countsOf(reported);
    const remaining = Math.max(0, files.length - sent.length);
    const lines = reportLines(reported, base, dryRun);
    if (skipped > 0) lines.push(`Passed over ${counted(skipped, 'file')} of other kinds.`);
    if (remaining > 0) {
      lines.push(`Interrupted with ${counted(remaining, 'file')} to go; run it again to go on.`);
    }
    process.exitCode = remaining > 0 ? INTERRUPTED : Number(counts.failed > 0);
    show(options, { dryRun, counts, skipped, remaining, files: reported }, lines);
  });
}

async function folderOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isDirectory() ? path : dirname(path);
}
