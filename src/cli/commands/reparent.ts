import { Command } from 'commander';
import { JSON_OUTPUT, SELECTION, SESSION } from '../arguments.js';
import { annotate } from '../selection.js';
import { withReply } from '../with-service.js';

export const reparentCommand = new Command('reparent')
  .description('say which earlier iteration some were made from')
  .argument(...SESSION)
  .argument('<iterations>', SELECTION)
  .argument('<parent>', "a reference, or 'none'")
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, sessionId: string, selection: string, parent: string) => {
      const parentIndex = parent === 'none' ? null : await service.indexOf(sessionId, parent);
      const origin = parentIndex === null ? 'a fresh start' : `made from #${parentIndex}`;
      return annotate(service, sessionId, selection, { parentIndex }, origin);
    }),
  );
