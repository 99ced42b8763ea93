import { Command } from 'commander';
import { messageOf } from '../platform/errors/failure.js';
import { VERSION } from '../platform/version.js';
import { activityCommands } from './commands/activity.js';
import { annotatingCommands } from './commands/annotating.js';
import { compareCommand } from './commands/compare.js';
import { exportCommand } from './commands/export.js';
import { foldersCommand } from './commands/folders.js';
import { importCommands } from './commands/import.js';
import { keysCommand } from './commands/keys.js';
import { logCommand } from './commands/log.js';
import { mcpCommand } from './commands/mcp.js';
import { modelCommand } from './commands/model.js';
import { namespacesCommand } from './commands/namespaces.js';
import { pointerCommands } from './commands/pointers.js';
import { recordingCommands } from './commands/recording.js';
import { removingCommands } from './commands/removing.js';
import { rereadCommand } from './commands/reread.js';
import { rerunCommand } from './commands/rerun.js';
import { resolveCommand } from './commands/resolve.js';
import { restoreCommand } from './commands/restore.js';
import { savingCommands } from './commands/saving.js';
import { searchCommand } from './commands/search.js';
import { serveCommand } from './commands/serve.js';
import { verifyCommand } from './commands/verify.js';
import { endOnClosedPipe, printable } from './terminal.js';

/** All are loaded even for `--help`, so each imports anything heavy only when it runs. */
const COMMANDS = [
  serveCommand,
  mcpCommand,
  ...importCommands,
  foldersCommand,
  logCommand,
  searchCommand,
  resolveCommand,
  compareCommand,
  ...pointerCommands,
  ...recordingCommands,
  ...savingCommands,
  rerunCommand,
  ...annotatingCommands,
  ...removingCommands,
  rereadCommand,
  ...activityCommands,
  exportCommand,
  restoreCommand,
  verifyCommand,
  keysCommand,
  namespacesCommand,
  modelCommand,
];

export async function run(argv: string[]): Promise<void> {
  const program = new Command('pentimento')
    .description('The version history for AI image generation.')
    .version(VERSION);
  for (const command of COMMANDS) program.addCommand(command);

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
