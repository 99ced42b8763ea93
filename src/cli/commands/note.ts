import { invalid } from '../../platform/errors/pentimento.error.js';
import { annotate } from '../annotate.js';
import { SELECTION, sessionCommand } from '../command.js';

export const noteCommand = sessionCommand('note', 'put a note on iterations')
  .argument('<iterations>', SELECTION)
  .argument('[text...]', 'the note')
  .option('--remove', 'take the note off')
  .replies(async (session, selection: string, words: string[], { remove }: { remove?: true }) => {
    if (Boolean(remove) === words.length > 0) {
      throw invalid('Give either the text of the note or --remove.');
    }
    const note = words.join(' ');
    return annotate(session, selection, { note }, note.trim() ? 'note saved' : 'note removed');
  });
