import type { MoveDto } from '../../sessions/curation/curation.dto.js';
import { SELECTION, sessionCommand } from '../command.js';
import { describeIndices, selectedIndices } from '../selection.js';
import { warningLine } from '../terminal.js';

export const moveCommand = sessionCommand(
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
