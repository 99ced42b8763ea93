import { invalid } from '../../platform/errors/pentimento.error.js';
import { annotate } from '../annotate.js';
import { SELECTION, sessionCommand } from '../command.js';
import { selectedIndices } from '../selection.js';

export const reparentCommand = sessionCommand(
  'reparent',
  'say which earlier iteration some were made from',
)
  .argument('<iterations>', SELECTION)
  .argument('<parent>', "a reference, or 'none'")
  .replies(async (session, selection: string, parent: string) => {
    const parentIndex = parent === 'none' ? null : await session.indexOf(parent);
    const indices = await selectedIndices(session, [selection]);
    const child = indices.find((index) => parentIndex !== null && index <= parentIndex);
    if (child !== undefined) {
      throw invalid(`#${parentIndex} cannot be the parent of #${child}; choose an earlier one.`);
    }
    const origin = parentIndex === null ? 'a fresh start' : `made from #${parentIndex}`;
    return annotate(session, { indices, parentIndex }, origin);
  });
