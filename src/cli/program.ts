import { Command } from 'commander';
import { messageOf } from '../platform/errors/failure.js';
import { VERSION } from '../platform/version.js';
import { activityCommand } from './commands/activity.js';
import { amendCommand } from './commands/amend.js';
import { compareCommand } from './commands/compare.js';
import { eraseCommand } from './commands/erase.js';
import { exportCommand } from './commands/export.js';
import { foldersCommand } from './commands/folders.js';
import { importCommand } from './commands/import.js';
import { keysCommand } from './commands/keys.js';
import { labelCommand } from './commands/label.js';
import { logCommand } from './commands/log.js';
import { mcpCommand } from './commands/mcp.js';
import { modelCommand } from './commands/model.js';
import { moveCommand } from './commands/move.js';
import { namespacesCommand } from './commands/namespaces.js';
import { noteCommand } from './commands/note.js';
import { rateCommand } from './commands/rate.js';
import { recipeCommand } from './commands/recipe.js';
import { recordCommand } from './commands/record.js';
import { reparentCommand } from './commands/reparent.js';
import { rereadCommand } from './commands/reread.js';
import { rerunCommand } from './commands/rerun.js';
import { resolveCommand } from './commands/resolve.js';
import { restoreCommand } from './commands/restore.js';
import { rollbackCommand } from './commands/rollback.js';
import { saveCommand } from './commands/save.js';
import { searchCommand } from './commands/search.js';
import { serveCommand } from './commands/serve.js';
import { trashCommand } from './commands/trash.js';
import { undoCommand } from './commands/undo.js';
import { verifyCommand } from './commands/verify.js';
import { watchCommand } from './commands/watch.js';
import { endOnClosedPipe, printable } from './terminal.js';

/** All are loaded even for `--help`, so each imports anything heavy only when it runs. */
const COMMANDS = [
  serveCommand,
  mcpCommand,
  importCommand,
  watchCommand,
  foldersCommand,
  logCommand,
  searchCommand,
  resolveCommand,
  compareCommand,
  labelCommand,
  rollbackCommand,
  recordCommand,
  amendCommand,
  saveCommand,
  recipeCommand,
  rerunCommand,
  rateCommand,
  noteCommand,
  reparentCommand,
  moveCommand,
  eraseCommand,
  rereadCommand,
  activityCommand,
  undoCommand,
  trashCommand,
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
