import { formatCount } from '../../platform/text/format-count.js';
import type { ErasedItemDto, ErasureDto, MoveDto } from '../../sessions/curation/curation.dto.js';
import { invalid, SELECTION, sessionCommand } from '../command.js';
import { describeIndices, selectedIndices } from '../selection.js';
import { paint, printable, shortened, warningLine } from '../terminal.js';

type EraseOptions = Partial<Record<'rejected' | 'apply' | 'permanent', boolean>>;

const move = sessionCommand(
  'move',
  'move iterations to the end of another session, to merge or split sessions',
)
  .argument('<iterations...>', SELECTION)
  .requiredOption('--to <session>', 'the other session, which is made if it is new')
  .replies(async (session, selections: string[], { to }: { to: string }) => {
    const indices = await selectedIndices(session, selections);
    const data = await session.call<MoveDto>('POST', '/moves', { indices, to });
    const moved = describeIndices(data.moved.map(({ from }) => from));
    const where = data.sessionCreated ? `the new session ${data.to}` : data.to;
    const [first, last] = [data.moved.at(0)?.to, data.moved.at(-1)?.to].map(String);
    const places = first === last ? `#${first}` : `#${first} to #${last}`;
    const outcome = `Moved ${moved} to ${where}, as ${places}.`;
    return { data, lines: [outcome, ...data.warnings.map(warningLine)] };
  });

const erase = sessionCommand('erase', 'show iterations, and with --apply move them to the trash')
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

export const removingCommands = [move, erase];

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
