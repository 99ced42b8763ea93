import { Command, Option } from 'commander';
import { ON_CONFLICT } from '../../library/archive/on-conflict.js';
import type { Connection } from '../../platform/client/connection.js';
import type { ExportOptions } from './archive/export.js';
import type { RestoreOptions } from './archive/restore.js';
import type { VerifyOptions } from './archive/verify.js';

async function withConnection(work: (connection: Connection) => Promise<void>): Promise<void> {
  const { withService } = await import('../with-service.js');
  await withService({}, work);
}

function exportCommand(): Command {
  return new Command('export')
    .description('write the library, or one session, to an archive')
    .argument('<file>', "the tar file to write, or '-' for standard output")
    .option('-s, --session <id>', 'only this session')
    .option('--force', 'replace the file if it exists')
    .option('--allow-missing', 'leave out missing and corrupt images instead of failing')
    .action(async (file: string, options: ExportOptions) => {
      const { exportArchive } = await import('./archive/export.js');
      await withConnection((connection) => exportArchive(connection, file, options));
    });
}

function restoreCommand(): Command {
  const onConflict = new Option(
    '--on-conflict <choice>',
    'when the library has other contents under the same id',
  )
    .choices(ON_CONFLICT)
    .default('fail');

  return new Command('restore')
    .description('check an archive, then add its sessions to the library')
    .argument('<file>', "a file made by 'pentimento export'")
    .addOption(onConflict)
    .option('--json', 'print the report as JSON')
    .action(async (file: string, options: RestoreOptions) => {
      const { restoreArchive } = await import('./archive/restore.js');
      await withConnection((connection) => restoreArchive(connection, file, options));
    });
}

function verifyCommand(): Command {
  return new Command('verify')
    .description('find missing, corrupt and orphaned images')
    .option('--remove-orphans', 'first remove orphans and the leftovers of interrupted writes')
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      '\nExit code: 0 sound, 1 could not check, 2 images missing or corrupt, 3 only orphans or leftovers.',
    )
    .action(async (options: VerifyOptions) => {
      const { verifyLibrary } = await import('./archive/verify.js');
      await withConnection((connection) => verifyLibrary(connection, options));
    });
}

export const ARCHIVE_COMMANDS = [exportCommand, restoreCommand, verifyCommand];
