import { invalid } from '../../platform/errors/pentimento.error.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { ErasedItemDto, ErasureDto } from '../../sessions/curation/curation.dto.js';
import { SELECTION, sessionCommand } from '../command.js';
import { selectedIndices } from '../selection.js';
import { paint, printable, shortened } from '../terminal.js';

type EraseOptions = Partial<Record<'rejected' | 'apply' | 'permanent', boolean>>;

export const eraseCommand = sessionCommand(
  'erase',
  'show iterations, and with --apply move them to the trash',
)
  .argument('[iterations...]', SELECTION)
  .option('--rejected', 'take all the rejected ones')
  .option('--apply', 'erase them')
  .option('--permanent', 'skip the trash, so that it cannot be undone')
  .replies(async (session, selections: string[], { rejected, apply, permanent }: EraseOptions) => {
    if (Boolean(rejected) === selections.length > 0) {
      throw invalid('Give either some iterations or --rejected.');
    }
    const indices = rejected ? undefined : await selectedIndices(session, selections);
    const body = { indices, rejected, apply, permanent };
    const data = await session.call<ErasureDto>('POST', '/erasures', body);
    return { data, lines: [...data.items.map(itemLine), outcomeOf(data, permanent)] };
  });

function itemLine({ index, fileName, labels, prompt }: ErasedItemDto): string {
  return [
    paint('yellow', `#${index}`),
    ...(fileName ? [printable(shortened(fileName, 60))] : []),
    ...labels.map((label) => paint('cyan', `@${label}`)),
    printable(shortened(prompt, 60)),
  ].join('  ');
}

function outcomeOf({ items, applied }: ErasureDto, permanent = false): string {
  if (items.length === 0) return 'No iteration is rejected.';
  const count = formatCount(items.length, 'iteration');
  if (!applied)
    return `${count} would ${permanent ? 'be erased for good' : 'go to the trash'}. Add --apply to do it.`;
  const outcome = permanent
    ? `Erased ${count} for good.`
    : `Erased ${count}. 'pentimento undo' takes that back.`;
  return `${outcome} Your own files were not touched.`;
}
