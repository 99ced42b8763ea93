import { annotate } from '../annotate.js';
import { SELECTION, sessionCommand } from '../command.js';

export const reparentCommand = sessionCommand(
  'reparent',
  'say which earlier iteration some were made from',
)
  .argument('<iterations>', SELECTION)
  .argument('<parent>', "a reference, or 'none'")
  .replies(async (session, selection: string, parent: string) => {
    const parentIndex = parent === 'none' ? null : await session.indexOf(parent);
    const origin = parentIndex === null ? 'a fresh start' : `made from #${parentIndex}`;
    return annotate(session, selection, { parentIndex }, origin);
  });
