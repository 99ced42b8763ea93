import { Command, InvalidArgumentError } from 'commander';
import { formatCount } from '../../platform/text/format-count.js';
import { JSON_OUTPUT, SELECTION, SESSION } from '../arguments.js';
import { annotate } from '../selection.js';
import { withReply } from '../with-service.js';

export const rateCommand = new Command('rate')
  .description('give iterations stars, or reject them')
  .argument(...SESSION)
  .argument('<iterations>', SELECTION)
  .argument('<rating>', "1 to 5, 'reject' or 'none'", parseRating)
  .option(...JSON_OUTPUT)
  .action(
    withReply((service, sessionId: string, selection: string, rating: number) => {
      const verdict = ['rejected', 'no rating'][rating + 1] ?? formatCount(rating, 'star');
      return annotate(service, sessionId, selection, { rating }, verdict);
    }),
  );

function parseRating(text: string): number {
  if (/^(-1|[0-5])$/.test(text)) return Number(text);
  if (text === 'reject' || text === 'rejected') return -1;
  if (text === 'none') return 0;
  throw new InvalidArgumentError("Give 1 to 5, 'reject' (-1) or 'none' (0).");
}
