import { baseFolderOf } from '../../library/files/base-folder.js';
import { countsOf, reportOf } from '../../library/importing/import-report.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import type { Service } from '../api.js';
import { INTERRUPTED, type Reply } from '../command.js';
import { countsLine, reportLines, videosLine } from '../import-lines.js';
import { type ImportFlags, LINK, openImporter, sortingCommand } from '../importing.js';
import { progressBar, showStatus } from '../terminal.js';

export const importCommand = sortingCommand(
  'import',
  'import images with their prompts and settings, in the order they were made',
)
  .argument('<paths...>', 'files, or folders to read with their subfolders')
  .option(...LINK)
  .option('--dry-run', 'say what would be imported, and store nothing')
  .option('--recheck', 'compare unchanged files with their stored images too')
  .option('--erased', 'add the files whose iterations were erased again')
  .replies(importPaths, 'print the report as JSON');

async function importPaths(service: Service, given: string[], flags: ImportFlags): Promise<Reply> {
  const { findFiles } = await import('../../library/files/find-files.js');
  const paths = given.map(absolutePath);
  const base = await baseFolderOf(paths);
  const found = await findFiles(paths);
  const { files, failures, videos } = found;
  if (files.length + failures.length === 0) {
    if (videos.length > 0) console.error(videosLine(videos, base));
    throw invalid(`There is no PNG, JPEG, WebP, AVIF or GIF file in ${given.join(', ')}.`);
  }

  const { dryRun = false } = flags;
  const isWholeFolder = paths.includes(base);
  const importer = await openImporter(service, base, { ...flags, isWholeFolder }, files);
  const { unchanged, rest } = await importer.findUnchanged(files);
  const showProgress = (done: number, activity = 'Reading  '): void => {
    showStatus(`${activity} ${progressBar(done / rest.length)} ${done}/${rest.length}`);
  };
  const sent = [...unchanged];
  try {
    for await (const some of importer.import(rest, showProgress)) {
      for (const file of some) sent.push(file);
      showProgress(sent.length - unchanged.length, dryRun ? 'Checking ' : 'Importing');
    }
  } catch (error) {
    showStatus('');
    if (sent.length > 0) console.error(`Stopped after ${countsLine(countsOf(sent), dryRun)}.`);
    throw error;
  }
  await importer.saveCache();
  showStatus('');

  const remaining = Math.max(0, files.length - sent.length);
  const data = { dryRun, remaining, ...reportOf(found, sent) };
  process.exitCode = remaining > 0 ? INTERRUPTED : Number(data.counts.failed > 0);
  return { data, lines: reportLines(data, found, importer.options) };
}
