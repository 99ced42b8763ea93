import { Command } from 'commander';
import { JSON_OUTPUT, SELECTION, SESSION } from '../arguments.js';
import { annotate } from '../selection.js';
import { invalid, withReply } from '../with-service.js';

export const noteCommand = new Command('note')
  .description('put a note on iterations')
  .argument(...SESSION)
  .argument('<iterations>', SELECTION)
  .argument('[text...]', 'the note')
  .option('--remove', 'take the note off')
  .option(...JSON_OUTPUT)
  .action(
    withReply(
      (service, id: string, selection: string, words: string[], flags: { remove?: true }) => {
        if (Boolean(flags.remove) === words.length > 0) {
          throw invalid('Give either the text of the note or --remove.');
        }
        const note = words.join(' ');
        return annotate(
          service,
          id,
          selection,
          { note },
          note.trim() ? 'note saved' : 'note removed',
        );
      },
    ),
  );
