// Prints as JSON the commands of the build in the folder given, as Commander holds them.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const main = join(process.argv[2], 'dist/main.js');
const { Command } = createRequire(main)('commander');

const describe = (command) => ({
  names: [command.name(), ...command.aliases()],
  arguments: command.registeredArguments,
  options: command.options,
  commands: command.commands.map(describe),
});

Command.prototype.parseAsync = function () {
  console.log(JSON.stringify(describe(this)));
};
await import(pathToFileURL(main));
