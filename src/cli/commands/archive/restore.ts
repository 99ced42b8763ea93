import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import type { RestoreReportDto } from '../../../library/archive/dto/archive.dto.js';
import type { OnConflict } from '../../../library/archive/on-conflict.js';
import type { Connection } from '../../../platform/client/connection.js';
import { readJson } from '../../../platform/client/read-reply.js';
import { absolutePath } from '../../../platform/common/absolute-path.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import type { SuccessReply } from '../../../platform/common/reply.js';
import { ARCHIVE_TYPE, API } from '../../../platform/http/api-path.js';
import { printable } from '../../terminal.js';

export interface RestoreOptions {
  onConflict: OnConflict;
  json?: boolean;
}

export async function restoreArchive(
  connection: Connection,
  file: string,
  { onConflict, json }: RestoreOptions,
): Promise<void> {
  const path = absolutePath(file);
  const found = await access(path, constants.R_OK).then(
    () => stat(path),
    () => undefined,
  );
  if (!found?.isFile()) {
    throw new PentimentoError(
      'NOT_FOUND',
      `${path} is not a file that you can read; name one made by 'pentimento export'.`,
    );
  }
  const request = {
    method: 'POST',
    path: `${API}/archive?onConflict=${onConflict}`,
    headers: { 'content-type': ARCHIVE_TYPE },
    body: () => createReadStream(path),
  };
  const { data } = (await connection.send(request, readJson)) as SuccessReply<RestoreReportDto>;
  if (json) {
    console.log(JSON.stringify(data));
    return;
  }
  for (const { outcome, id, iterationCount, erasedCount } of data.sessions) {
    const count = iterationCount - (erasedCount ?? 0);
    console.log(printable(`${outcome.padEnd(9)}  ${id} (${formatCount(count, 'iteration')})`));
  }
  if (data.sessions.length === 0) console.log('The archive holds no sessions.');
  if (data.missingImages > 0) {
    console.error(`The archive was exported without ${formatCount(data.missingImages, 'image')}.`);
  }
}
