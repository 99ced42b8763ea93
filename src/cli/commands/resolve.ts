import { Command } from 'commander';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { sessionPath } from '../../platform/http/api-path.js';
import type { Suggestions } from '../../resolution/rank/suggestions.js';
import { JSON_OUTPUT, REFERENCE, SESSION } from '../arguments.js';
import { ambiguityNote, iterationLines } from '../iteration-lines.js';
import { printable, shortened } from '../terminal.js';
import { withReply } from '../with-service.js';

export const resolveCommand = new Command('resolve')
  .description('show the iteration that a reference means')
  .argument(...SESSION)
  .argument('<reference...>', REFERENCE)
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, sessionId: string, words: string[], { json }: { json?: true }) => {
      const reference = words.join(' ');
      const data = await service.resolve(sessionId, reference).catch((error: unknown) => {
        if (!json && error instanceof PentimentoError) showCandidates(error.details ?? {});
        throw error;
      });
      const { resolvedIndex, referenceType, ambiguous, alternatives } = data;
      const path = `${sessionPath(sessionId)}/iterations/${resolvedIndex}`;
      const lines = iterationLines(await service.get(path));
      if (ambiguous || referenceType !== 'index') lines.push('', printable(data.understood));
      if (ambiguous) {
        const others = alternatives.map(({ index }) => index);
        lines.push(
          printable(`${ambiguityNote(reference, resolvedIndex, others)}.`),
          ...alternatives.map(({ index, prompt }) =>
            printable(`  #${index}  ${shortened(prompt)}`),
          ),
        );
      }
      return { data, lines };
    }),
  );

function showCandidates({ candidates = [] }: Partial<Suggestions>): void {
  for (const { index, words } of candidates) {
    console.error(printable(`  #${index}  ${words.join(' ')}`));
  }
}
