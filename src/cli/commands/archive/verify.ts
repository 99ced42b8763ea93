import type { RemovalDto, VerificationDto } from '../../../library/archive/dto/verification.dto.js';
import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { API } from '../../../platform/http/api-path.js';
import { printable } from '../../terminal.js';

export interface VerifyOptions {
  removeOrphans?: boolean;
  json?: boolean;
}

const EXIT_DAMAGED = 2;
const EXIT_ORPHANS = 3;

export async function verifyLibrary(
  connection: Connection,
  { removeOrphans, json }: VerifyOptions,
): Promise<void> {
  const removed = removeOrphans
    ? await callApi<RemovalDto>(connection, 'DELETE', `${API}/orphans`)
    : undefined;
  const report = await callApi<VerificationDto>(connection, 'GET', `${API}/verification`);
  const { checked, missing, corrupt, orphaned, leftover } = report.counts;
  const isDamaged = missing + corrupt > 0;
  const isUntidy = orphaned + leftover > 0;
  process.exitCode = isDamaged ? EXIT_DAMAGED : isUntidy ? EXIT_ORPHANS : 0;
  if (json) {
    console.log(JSON.stringify({ ...report, removed }));
    return;
  }

  if (removed) console.log(`Removed: ${removed.orphaned} orphaned, ${removed.leftover} leftover.`);
  for (const { problem, hash, holders } of report.findings) {
    const places = holders.map(({ sessionId, index }) => `${sessionId} #${index}`).join(', ');
    console.log(printable(`${problem.padEnd(8)}  ${hash}  ${places}`.trimEnd()));
  }
  console.log(
    `Checked ${formatCount(checked, 'image')}: ${missing} missing, ${corrupt} corrupt, ${orphaned} orphaned, ${leftover} leftover.`,
  );
  if (isDamaged)
    console.log('To mend an image, restore an archive that has it, or record its file again.');
  if (isUntidy)
    console.log('Orphans and leftovers lose nothing; --remove-orphans frees their space.');
}
