import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Suggestions } from '../../resolution/rank/suggestions.js';
import { MINUS_HINT, REFERENCE, sessionCommand } from '../command.js';
import { ambiguityNote, iterationLines } from '../iteration-lines.js';
import { printable, shortened } from '../terminal.js';

export const resolveCommand = sessionCommand('resolve', 'show the iteration that a reference means')
  .argument('<reference...>', REFERENCE)
  .showHelpAfterError(MINUS_HINT)
  .replies(async (session, words: string[], { json }: { json?: true }) => {
    const reference = words.join(' ');
    const data = await session.resolve(reference).catch((error: unknown) => {
      if (!json && error instanceof PentimentoError) showCandidates(error.details ?? {});
      throw error;
    });
    const { resolvedIndex, referenceType, ambiguous, alternatives } = data;
    const lines = iterationLines(await session.get(`/iterations/${resolvedIndex}`));
    if (ambiguous || referenceType !== 'index') lines.push('', printable(data.understood));
    if (ambiguous) {
      const others = alternatives.map(({ index }) => index);
      lines.push(
        printable(`${ambiguityNote(reference, resolvedIndex, others)}.`),
        ...alternatives.map(({ index, prompt }) => printable(`  #${index}  ${shortened(prompt)}`)),
      );
    }
    return { data, lines };
  });

function showCandidates({ candidates = [] }: Partial<Suggestions>): void {
  for (const { index, words } of candidates) {
    console.error(printable(`  #${index}  ${words.join(' ')}`));
  }
}
