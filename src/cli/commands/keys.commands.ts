import { Command } from 'commander';

const actions = (): Promise<typeof import('./keys.actions.js')> => import('./keys.actions.js');

function keysCommand(): Command {
  const keys = new Command('keys').description('manage the API keys that HTTP callers send');
  keys
    .command('create')
    .description('make a key and show it once; from the first one on, the port needs a key')
    .argument('[name]', 'who or what it is for')
    .option('--read-only', 'the key may read, but change nothing')
    .action(async (name: string | undefined, { readOnly }: { readOnly?: true }) => {
      await (await actions()).createKey({ name, readOnly });
    });
  keys
    .command('list')
    .description('list the keys, without their secrets')
    .action(async () => {
      await (await actions()).listKeys();
    });
  keys
    .command('revoke')
    .description('stop a key from working; the port stays closed even after the last')
    .argument('<id>', "as 'keys list' shows it")
    .action(async (id: string) => {
      await (await actions()).revokeKey(id);
    });
  keys
    .command('prune')
    .description('forget the revoked keys; with none left, the port may need no key again')
    .action(async () => {
      await (await actions()).pruneKeys();
    });
  return keys;
}

export const KEYS_COMMANDS: (() => Command)[] = [keysCommand];
