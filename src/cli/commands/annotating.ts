import { InvalidArgumentError } from 'commander';
import { formatCount } from '../../platform/text/format-count.js';
import type { AnnotationBody, AnnotationDto } from '../../sessions/curation/curation.dto.js';
import type { Session } from '../api.js';
import { invalid, type Reply, SELECTION, sessionCommand } from '../command.js';
import { describeIndices, selectedIndices } from '../selection.js';

const rate = sessionCommand('rate', 'give iterations stars, or reject them')
  .argument('<iterations>', SELECTION)
  .argument('<rating>', "1 to 5, 'reject' or 'none'", parseRating)
  .replies((session, selection: string, rating: number) => {
    const verdict = ['rejected', 'no rating'][rating + 1] ?? formatCount(rating, 'star');
    return annotate(session, selection, { rating }, verdict);
  });

const note = sessionCommand('note', 'put a note on iterations')
  .argument('<iterations>', SELECTION)
  .argument('[text...]', 'the note')
  .option('--remove', 'take the note off')
  .replies((session, selection: string, words: string[], { remove }: { remove?: true }) => {
    if (Boolean(remove) === words.length > 0) {
      throw invalid('Give either the text of the note or --remove.');
    }
    const note = words.join(' ');
    return annotate(session, selection, { note }, note.trim() ? 'note saved' : 'note removed');
  });

const reparent = sessionCommand('reparent', 'say which earlier iteration some were made from')
  .argument('<iterations>', SELECTION)
  .argument('<parent>', "a reference, or 'none'")
  .replies(async (session, selection: string, parent: string) => {
    const parentIndex = parent === 'none' ? null : await session.indexOf(parent);
    const origin = parentIndex === null ? 'a fresh start' : `made from #${parentIndex}`;
    return annotate(session, selection, { parentIndex }, origin);
  });

export const annotatingCommands = [rate, note, reparent];

/** Annotates the selected iterations, and says what they now have. */
async function annotate(
  session: Session,
  selection: string,
  annotation: AnnotationBody,
  outcome: string,
): Promise<Reply> {
  const body = { indices: await selectedIndices(session, [selection]), ...annotation };
  const data = await session.call<AnnotationDto>('PATCH', '/iterations', body);
  return { data, lines: [`${describeIndices(data.indices)}: ${outcome}.`] };
}

function parseRating(text: string): number {
  if (/^(-1|[0-5])$/.test(text)) return Number(text);
  if (text === 'reject' || text === 'rejected') return -1;
  if (text === 'none') return 0;
  throw new InvalidArgumentError("Give 1 to 5, 'reject' (-1) or 'none' (0).");
}
