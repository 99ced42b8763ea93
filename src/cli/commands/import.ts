import { baseFolderOf } from '../../library/files/base-folder.js';
import { countsOf, reportOf, type SentFile } from '../../library/importing/import-report.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { formatCount } from '../../platform/text/format-count.js';
import { countsLine, reportLines, videosLine } from '../import-lines.js';
import { type ImportFlags, importingCommand, INTERRUPTED, openImporter } from '../importing.js';
import { progressBar, showStatus } from '../progress.js';
import type { Service } from '../service.js';
import { invalid, type Reply, withReply } from '../with-service.js';

export const importCommand = importingCommand('import')
  .description('import images with their prompts and settings, in the order they were made')
  .argument('<paths...>', 'files, or folders to read with their subfolders')
  .option('--dry-run', 'say what would be imported, and store nothing')
  .option('--recheck', 'compare unchanged files with their stored images too')
  .option('--erased', 'add the files whose iterations were erased again')
  .option('--json', 'print the report as JSON')
  .action(withReply(importPaths));

async function importPaths(service: Service, given: string[], flags: ImportFlags): Promise<Reply> {
  const { findFiles } = await import('../../library/files/find-files.js');
  const paths = given.map(absolutePath);
  const base = await baseFolderOf(paths);
  const found = await findFiles(paths);
  const { files, failures, videos, others, thumbnails } = found;
  if (files.length + failures.length === 0) {
    if (videos.length > 0) console.error(videosLine(videos, base));
    throw invalid(`There is no PNG, JPEG, WebP, AVIF or GIF file in ${given.join(', ')}.`);
  }

  const { dryRun = false } = flags;
  const isWholeFolder = paths.includes(base);
  const importer = await openImporter(service, base, { ...flags, isWholeFolder }, files);
  const { unchanged, rest } = await importer.findUnchanged(files);
  const sent: SentFile[] = [...unchanged];
  try {
    const onRead = (count: number): void => {
      showStatus(progressLine('Reading  ', count, rest.length));
    };
    for await (const some of importer.import(rest, onRead)) {
      for (const file of some) sent.push(file);
      const activity = dryRun ? 'Checking ' : 'Importing';
      showStatus(progressLine(activity, sent.length - unchanged.length, rest.length));
    }
  } catch (error) {
    showStatus('');
    if (sent.length > 0) console.error(`Stopped after ${countsLine(countsOf(sent), dryRun)}.`);
    throw error;
  }
  await importer.saveCache();
  showStatus('');

  const report = reportOf(found, sent);
  const remaining = Math.max(0, files.length - sent.length);
  const lines = reportLines(report.files, importer.options);
  if (report.erased > 0) {
    lines.push(
      `Passed over ${formatCount(report.erased, 'erased file')}; add --erased to take them again.`,
    );
  }
  if (videos.length > 0) lines.push(videosLine(videos, base));
  if (others > 0) lines.push(`Passed over ${formatCount(others, 'file')} of other kinds.`);
  if (thumbnails > 0) {
    lines.push(`Passed over ${formatCount(thumbnails, 'thumbnail')} that generators keep.`);
  }
  if (remaining > 0) {
    lines.push(`Interrupted with ${formatCount(remaining, 'file')} to go; run it again to go on.`);
  }
  process.exitCode = remaining > 0 ? INTERRUPTED : Number(report.counts.failed > 0);
  return { data: { dryRun, remaining, ...report }, lines };
}

function progressLine(activity: string, done: number, total: number): string {
  return `${activity} ${progressBar(done / Math.max(total, 1))} ${done}/${total}`;
}
