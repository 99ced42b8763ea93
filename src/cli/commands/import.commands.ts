import { Command, InvalidArgumentError, Option } from 'commander';
import { SPLITS } from '../../library/importing/client/import-options.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import type { ImportCommandOptions } from './import/options.js';

function sessionId(text: string): string {
  if (SESSION_ID.pattern.test(text)) return text;
  throw new InvalidArgumentError(`An id is ${SESSION_ID.words}.`);
}

function intoSessions(name: string): Command {
  return new Command(name)
    .option(
      '-s, --session <id>',
      "the session (default: the folder's name); with --split, the start of each id",
      sessionId,
    )
    .addOption(
      new Option(
        '--split <by>',
        'make a session for each; auto tells pieces of work apart',
      ).choices(SPLITS),
    )
    .option(
      '--link',
      'hard-link files instead of copying them; editing one in place then loses the recorded picture',
    );
}

export const IMPORT_COMMANDS: (() => Command)[] = [
  (): Command =>
    intoSessions('import')
      .description('import images with their prompts and settings, in the order they were made')
      .argument('<paths...>', 'files, or folders to read with their subfolders')
      .option('--dry-run', 'say what would be imported, and store nothing')
      .option('--recheck', 'compare unchanged files with their stored images too')
      .option('--json', 'print the report as JSON')
      .action(async (paths: string[], options: ImportCommandOptions) => {
        const { importPaths } = await import('./import/import.js');
        await importPaths(paths, options);
      }),
  (): Command =>
    intoSessions('watch')
      .description('import a folder, then each new image as it is finished')
      .argument('<folder>', "the generator's output folder")
      .option('--json', 'print a line of JSON for each file')
      .action(async (folder: string, options: ImportCommandOptions) => {
        const { watch } = await import('./import/watch.js');
        await watch(folder, options);
      }),
];
