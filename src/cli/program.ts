import { Command } from 'commander';
import { messageOf } from '../common/failure.js';
import { VERSION } from '../common/version.js';
import { ARCHIVE_COMMANDS } from './commands/archive.commands.js';
import { KEYS_COMMANDS } from './commands/keys.commands.js';
import { mcpCommand } from './commands/mcp.command.js';
import { serveCommand } from './commands/serve.command.js';
import { printable } from './terminal.js';

/** Each loads its work only when it runs, which keeps `--help` and `mcp` quick to start. */
const COMMANDS = [serveCommand, mcpCommand, ...ARCHIVE_COMMANDS, ...KEYS_COMMANDS];

export async function run(argv: string[]): Promise<void> {
  const program = new Command('pentimento')
    .description('The version history for AI image generation.')
    .version(VERSION);
  for (const command of COMMANDS) program.addCommand(command());

  try {
    await program.parseAsync(argv);
  } catch (error) {
    console.error(printable(messageOf(error)));
    // A start that failed part way may have left a thread or a pool running.
    process.exit(1);
  }
}
