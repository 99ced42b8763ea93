import { Command } from 'commander';
import { sessionPath } from '../../platform/http/api-path.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { ErasedItemDto, ErasureDto } from '../../sessions/curation/curation.dto.js';
import { JSON_OUTPUT, SELECTION, SESSION } from '../arguments.js';
import { selectedIndices } from '../selection.js';
import { paint, printable, shortened } from '../terminal.js';
import { invalid, withReply } from '../with-service.js';

interface EraseOptions {
  rejected?: boolean;
  apply?: boolean;
  permanent?: boolean;
}

export const eraseCommand = new Command('erase')
  .description('show iterations, and with --apply move them to the trash')
  .argument(...SESSION)
  .argument('[iterations...]', SELECTION)
  .option('--rejected', 'take all the rejected ones')
  .option('--apply', 'erase them')
  .option('--permanent', 'skip the trash, so that it cannot be undone')
  .option(...JSON_OUTPUT)
  .action(
    withReply(
      async (
        service,
        id: string,
        selections: string[],
        { rejected, apply, permanent }: EraseOptions,
      ) => {
        if (Boolean(rejected) === selections.length > 0) {
          throw invalid('Give either some iterations or --rejected.');
        }
        const indices = rejected ? undefined : await selectedIndices(service, id, selections);
        const path = `${sessionPath(id)}/erasures`;
        const data = await service.call<ErasureDto>('POST', path, {
          indices,
          rejected,
          apply,
          permanent,
        });
        return { data, lines: [...data.items.map(itemLine), outcomeOf(data, permanent)] };
      },
    ),
  );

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
