import type { RemovalDto, VerificationDto } from '../../library/archive/verification.dto.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { Service } from '../api.js';
import { command } from '../command.js';
import { printable } from '../terminal.js';

const EXIT_DAMAGED = 2;
const EXIT_ORPHANS = 3;

export const verifyCommand = command('verify', 'find missing, corrupt and orphaned images')
  .option('--remove-orphans', 'first remove orphans and the leftovers of interrupted writes')
  .option('--json', 'print the report as JSON')
  .addHelpText(
    'after',
    '\nExit code: 0 sound, 1 could not check, 2 images missing or corrupt, 3 only orphans or leftovers.',
  )
  .runs(verify);

async function verify(
  service: Service,
  { removeOrphans, json }: { removeOrphans?: true; json?: true },
): Promise<void> {
  const removed = removeOrphans && (await service.call<RemovalDto>('DELETE', '/orphans'));
  const report = await service.get<VerificationDto>('/verification');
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
    console.log(
      'To mend an image, import its file again, or restore an archive with --on-conflict skip.',
    );
  if (orphaned > 0) {
    console.log(
      "No iteration uses the orphans. If you have put back an older database, they may be your newer work, so copy them out of 'images' first.",
    );
  }
  if (isUntidy) console.log('--remove-orphans deletes orphans and leftovers for good.');
}
