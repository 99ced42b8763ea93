import { Command } from 'commander';
import { messageOf } from '../platform/common/failure.js';
import { VERSION } from '../platform/common/version.js';
import { ARCHIVE_COMMANDS } from './commands/archive.commands.js';
import { CURATION_COMMANDS } from './commands/curation.commands.js';
import { HISTORY_COMMANDS } from './commands/history.commands.js';
import { IMPORT_COMMANDS } from './commands/import.commands.js';
import { KEYS_COMMANDS } from './commands/keys.commands.js';
import { mcpCommand } from './commands/mcp.command.js';
import { recipeCommand } from './commands/recipe.command.js';
import { serveCommand } from './commands/serve.command.js';
import { endOnClosedPipe, printable } from './terminal.js';

/** Each imports its implementation only when it runs, so `--help` and `mcp` start quickly. */
const COMMANDS = [
  serveCommand,
  mcpCommand,
  ...IMPORT_COMMANDS,
  ...HISTORY_COMMANDS,
  recipeCommand,
  ...CURATION_COMMANDS,
  ...ARCHIVE_COMMANDS,
  ...KEYS_COMMANDS,
];

export async function run(argv: string[]): Promise<void> {
  const program = new Command('pentimento')
    .description('The version history for AI image generation.')
    .version(VERSION);
  for (const command of COMMANDS) program.addCommand(command());

  printErrorsSafely(program);
  // `serve` and `mcp` must shut down cleanly even if stdout is closed.
  program.hook('preAction', (_program, command) => {
    if (!['serve', 'mcp'].includes(command.name())) endOnClosedPipe();
  });

  try {
    await program.parseAsync(argv);
  } catch (error) {
    console.error(printable(messageOf(error)));
    // A start that failed part way may have left a thread or a pool running.
    process.exit(1);
  }
}

/** Commander's errors echo the arguments, which may hold control characters from a file's name. */
function printErrorsSafely(command: Command): void {
  command.configureOutput({
    outputError: (text, write) => {
      write(`${printable(text.trimEnd())}\n`);
    },
  });
  command.commands.forEach(printErrorsSafely);
}
