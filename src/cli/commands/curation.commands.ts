import { Command, InvalidArgumentError } from 'commander';
import { JSON_OUTPUT, REFERENCE, SESSION } from './arguments.js';
import { lazyAction } from './lazy-action.js';

const SELECTION = `${REFERENCE}; or several, as in 3,5,10..20; or 'all'`;
const NAMED_RATINGS = new Map([
  ['reject', -1],
  ['rejected', -1],
  ['none', 0],
]);

const loadAnnotate = () => import('./curation/annotate.js');
const loadRemove = () => import('./curation/remove.js');
const loadReread = () => import('./curation/reread.js');

function rating(text: string): number {
  const value = /^(-1|[0-5])$/.test(text) ? Number(text) : NAMED_RATINGS.get(text);
  if (value !== undefined) return value;
  throw new InvalidArgumentError("Give 1 to 5, 'reject' (-1) or 'none' (0).");
}

export const CURATION_COMMANDS: (() => Command)[] = [
  (): Command =>
    new Command('rate')
      .description('give iterations stars, or reject them')
      .argument(...SESSION)
      .argument('<iterations>', SELECTION)
      .argument('<rating>', "1 to 5, 'reject' or 'none'", rating)
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadAnnotate, (work) => work.rate)),
  (): Command =>
    new Command('note')
      .description('put a note on iterations')
      .argument(...SESSION)
      .argument('<iterations>', SELECTION)
      .argument('[text...]', 'the note')
      .option('--remove', 'take the note off')
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadAnnotate, (work) => work.note)),
  (): Command =>
    new Command('reparent')
      .description('say which earlier iteration some were made from')
      .argument(...SESSION)
      .argument('<iterations>', SELECTION)
      .argument('<parent>', "a reference, or 'none'")
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadAnnotate, (work) => work.reparent)),
  (): Command =>
    new Command('move')
      .description('move iterations to the end of another session, to merge or split sessions')
      .argument(...SESSION)
      .argument('<iterations...>', SELECTION)
      .requiredOption('--to <session>', 'the other session, which is made if it is new')
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadRemove, (work) => work.move)),
  (): Command =>
    new Command('erase')
      .description('show iterations, and with --apply erase them for good')
      .argument(...SESSION)
      .argument('[iterations...]', SELECTION)
      .option('--rejected', 'take all the rejected ones')
      .option('--apply', 'erase them')
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadRemove, (work) => work.erase)),
  (): Command =>
    new Command('reread')
      .description("show what today's readers find in stored files, and with --apply store it")
      .argument('[session]', `${SESSION[1]}; every session when left out`)
      .option('--apply', 'make the changes')
      .option('--overwrite', 'also replace prompts and settings that version 0.1 stored')
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadReread, (work) => work.reread)),
];
