import { findFiles } from '../../../library/files/find-files.js';
import { baseFolderOf } from '../../../library/importing/client/base-folder.js';
import { Importer } from '../../../library/importing/client/importer.js';
import type { SentFile } from '../../../library/importing/client/send-files.js';
import {
  countsOf,
  failed,
  skippedOf,
  storageOf,
} from '../../../library/importing/import-report.js';
import { absolutePath } from '../../../platform/common/absolute-path.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { show, withService } from '../../with-service.js';
import { INTERRUPTED, untilInterrupted } from './interruption.js';
import { importCacheFolder, type ImportCommandOptions } from './options.js';
import { clearProgress, drawProgress } from './progress-bar.js';
import { countsLine, reportLines, videosLine } from './report-lines.js';

export function importPaths(given: string[], options: ImportCommandOptions): Promise<void> {
  return withService(options, async (service) => {
    const paths = given.map(absolutePath);
    const base = await baseFolderOf(paths);
    const { files, failures, skipped, videos = [], thumbnails = 0 } = await findFiles(paths);
    if (files.length + failures.length === 0) {
      if (videos.length > 0) console.error(videosLine(videos, base));
      throw new PentimentoError(
        'VALIDATION_FAILED',
        `There is no PNG, JPEG, WebP, AVIF or GIF file in ${given.join(', ')}.`,
      );
    }

    const signal = untilInterrupted();
    const { dryRun = false } = options;
    const importer = await Importer.open(
      service,
      { ...options, base, signal },
      importCacheFolder(),
    );
    const sent: SentFile[] = [];
    try {
      for (const file of await importer.findUnchanged(files)) sent.push(file);
      const unchanged = new Set(sent.map(({ name }) => name));
      const rest = files.filter(({ image }) => !unchanged.has(image.name));
      const onRead = (count: number): void => {
        drawProgress('Reading  ', count, rest.length);
      };
      for await (const some of importer.import(rest, onRead)) {
        for (const file of some) sent.push(file);
        drawProgress(dryRun ? 'Checking ' : 'Importing', sent.length - unchanged.size, rest.length);
      }
      await importer.saveCache();
      clearProgress();
    } catch (error) {
      clearProgress();
      if (sent.length > 0) console.error(`Stopped after ${countsLine(countsOf(sent), dryRun)}.`);
      throw error;
    }

    const reported = [...sent, ...failures.map(failed)];
    const counts = countsOf(reported);
    const remaining = Math.max(0, files.length - sent.length);
    const lines = reportLines(reported, { ...options, base });
    const others = skipped - videos.length;
    if (videos.length > 0) lines.push(videosLine(videos, base));
    if (others > 0) lines.push(`Passed over ${formatCount(others, 'file')} of other kinds.`);
    if (thumbnails > 0) {
      lines.push(`Passed over ${formatCount(thumbnails, 'thumbnail')} that generators keep.`);
    }
    if (remaining > 0) {
      lines.push(
        `Interrupted with ${formatCount(remaining, 'file')} to go; run it again to go on.`,
      );
    }
    process.exitCode = remaining > 0 ? INTERRUPTED : Number(counts.failed > 0);
    const storage = storageOf(reported);
    show(
      options,
      {
        dryRun,
        counts,
        storage,
        skipped: skipped + skippedOf(reported).length,
        videos: videos.length,
        thumbnails,
        remaining,
        files: reported,
      },
      lines,
    );
  });
}
