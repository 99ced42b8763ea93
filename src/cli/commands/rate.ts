import { InvalidArgumentError } from 'commander';
import { formatCount } from '../../platform/text/format-count.js';
import { annotate } from '../annotate.js';
import { SELECTION, sessionCommand } from '../command.js';

export const rateCommand = sessionCommand('rate', 'give iterations stars, or reject them')
  .argument('<iterations>', SELECTION)
  .argument('<rating>', "1 to 5, 'reject' or 'none'", parseRating)
  .replies(async (session, selection: string, rating: number) => {
    const verdict = ['rejected', 'no rating'][rating + 1] ?? formatCount(rating, 'star');
    return annotate(session, selection, { rating }, verdict);
  });

function parseRating(text: string): number {
  if (/^(-1|[0-5])$/.test(text)) return Number(text);
  if (text === 'reject' || text === 'rejected') return -1;
  if (text === 'none') return 0;
  throw new InvalidArgumentError("Give 1 to 5, 'reject' (-1) or 'none' (0).");
}
