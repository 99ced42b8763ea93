import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import type { Outcome, RestoreReportDto } from '../../library/archive/archive.dto.js';
import { ON_CONFLICT, type OnConflict } from '../../library/archive/on-conflict.js';
import { readJson } from '../../platform/client/read-reply.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { API, ARCHIVE_TYPE, withQuery } from '../../platform/http/api-path.js';
import type { SuccessReply } from '../../platform/http/reply.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { Service } from '../api.js';
import { command } from '../command.js';
import { formatTime } from '../iteration-lines.js';
import { printable, printableJson } from '../terminal.js';

interface RestoreFlags {
  onConflict: OnConflict;
  session?: string;
  dryRun?: boolean;
  json?: boolean;
}

const IN_A_DRY_RUN: Partial<Record<Outcome, string>> = {
  restored: 'would restore',
  replaced: 'would replace',
  skipped: 'would skip',
};

export const restoreCommand = command(
  'restore',
  'check an archive, then add its sessions to the library',
)
  .argument('<file>', "a file made by 'pentimento export'")
  .choice(
    '--on-conflict <choice>',
    'when the library has other contents under the same id',
    ON_CONFLICT,
    'fail',
  )
  .option('-s, --session <id>', 'restore only this session')
  .option('--dry-run', 'say what would happen, and change nothing')
  .option('--json', 'print the report as JSON')
  .runs(restore);

async function restore(
  { connection }: Service,
  file: string,
  { onConflict, session, dryRun, json }: RestoreFlags,
): Promise<void> {
  const path = absolutePath(file);
  const found = await access(path, constants.R_OK).then(
    () => stat(path),
    () => undefined,
  );
  if (!found?.isFile()) {
    throw new Error(
      `${path} is not a file that you can read; name one made by 'pentimento export'.`,
    );
  }
  const request = {
    method: 'POST',
    path: withQuery(`${API}/archive`, { onConflict, sessionId: session, dryRun }),
    headers: { 'content-type': ARCHIVE_TYPE },
    body: () => createReadStream(path),
  };
  const { data } = (await connection.send(request, readJson)) as SuccessReply<RestoreReportDto>;
  if (json) {
    console.log(printableJson(data));
    return;
  }
  const width = (dryRun ? 'would restore' : 'unchanged').length;
  for (const { outcome, id, replaces, ...counts } of data.sessions) {
    const verdict = dryRun ? (IN_A_DRY_RUN[outcome] ?? outcome) : outcome;
    console.log(printable(`${verdict.padEnd(width)}  ${id} (${sizeOf(counts)})`));
    if (!replaces) continue;
    const own = `${sizeOf(replaces)}, last changed ${formatTime(replaces.updatedAt)}`;
    const trashed = dryRun ? 'would go to the trash' : 'went to the trash';
    const fate =
      outcome === 'conflict' ? 'is in the way; choose --on-conflict skip or replace' : trashed;
    console.log(`${' '.repeat(width)}  The library's own (${own}) ${fate}.`);
  }
  if (dryRun) console.log('Dry run: nothing was changed.');
  if (data.sessions.length === 0) console.log('The archive holds no sessions.');
  if (data.missingImages > 0) {
    console.error(`The archive was exported without ${formatCount(data.missingImages, 'image')}.`);
  }
}

function sizeOf(session: { iterationCount: number; erasedCount?: number }): string {
  return formatCount(session.iterationCount - (session.erasedCount ?? 0), 'iteration');
}
