// What the picture of an edit holds: what its parent's held, as the instruction changed it.
import { WordPattern } from '../../matching/parse/word-pattern.js';
import { readWords } from '../../matching/parse/words.js';
import { PromptText } from '../../matching/prompt-text.js';
import { isUnspaced } from '../../matching/tokens.js';
import { formsOf } from '../../matching/word-forms.js';
import { is, type Word } from '../../matching/word.js';

/** A long chain keeps its start, which says what the picture is, and its latest instructions. */
const MAX_HELD_TOKENS = 1000;
/** An instruction is a sentence or two. What goes on for longer is held without being read. */
const MAX_INSTRUCTION_CHARACTERS = 600;
const DENIALS = new Set(['no', 'without', 'sem', '-']);

const NAME = 'open&!vague|praise';
const THING = `(?!add|remove|change|replace|request) ${NAME} (joiner? ${NAME})*`;
const LEAD = 'determiner|possessive|particle|vague|praise|joiner|adverb|from*';
const START = '(^ | clauseEnd|conjunction|adverb|interjection)';
// "Don't change the hat" takes nothing away, nor does "a water drop".
const REMOVES = `((?<!negation | determiner !clauseEnd|conjunction*) remove|replace |
  negation&!auxiliary | ${START} open away)`;

const THINGS = new WordPattern(`${NAME} (hyphen? ${NAME}&!gerund)*`);
const REMOVED = [
  `${REMOVES} (${LEAD} ${THING} conjunction)* ${LEAD} [${THING}]`,
  `${START} open determiner [${THING}] away (clauseEnd|conjunction | $)`, // shave the BEARD off
  `${START} change|request ${LEAD} [${THING}] !clauseEnd* into`, // turn the RUG into
  `[${NAME}&unspaced&!remove|change+] preposition? (?=unspaced) (into | remove joiner* (clauseEnd | $))`,
].map((source) => new WordPattern(source));
/** "Paint the WALLS navy": the colour comes after a thing that is there already. */
const RECOLOURED = new WordPattern(
  `${START} open&!add ${LEAD} [${NAME}&!colour] !clauseEnd* colour (?!open&!colour)`,
);

/**
 * The text that an edit is found by. An instruction that takes something away is kept as a denial,
 * so that it is found as it stands, but not as "the one with the hat". The stored index depends on
 * this file: a change needs a new version of it.
 */
export function textAfterEdit(parentText: string, instruction: string): string {
  const { tokens, denied } = new PromptText(parentText);
  const isHyphen = (at: number): boolean =>
    tokens[at] === '-' && tokens[at - 1] !== '-' && tokens[at + 1] !== '-';
  const affirmed = tokens.filter(
    (token, at) => isHyphen(at) || !(denied.has(at) || DENIALS.has(token)),
  );
  const held = readWords(joinTokens(limited(affirmed))).words;
  const { words } = readWords(instruction.length > MAX_INSTRUCTION_CHARACTERS ? '' : instruction);
  const removed = REMOVED.flatMap((pattern) => pattern.findAll(words));
  const things = THINGS.findAll(held);
  const gone = new Set([
    ...removed.flatMap((thing) => wordsNaming(things, thing)),
    ...RECOLOURED.findAll(words).flatMap((thing) =>
      wordsNaming(things, thing).filter((word) => is(word, 'colour')),
    ),
    ...removed.flat(),
  ]);
  const kept = (some: Word[]): string =>
    joinTokens(some.flatMap((word) => (gone.has(word) ? [] : word.tokens)));
  if (removed.length === 0) return `${kept(held)} ; ${instruction}`;
  return `${kept(held)} ; ${kept(words.filter((word) => !is(word, 'negation', 'remove')))} --no ${instruction}`;
}

function limited(tokens: string[]): string[] {
  const half = MAX_HELD_TOKENS / 2;
  return tokens.length > MAX_HELD_TOKENS
    ? [...tokens.slice(0, half), ';', ...tokens.slice(-half)]
    : tokens;
}

function joinTokens(tokens: string[]): string {
  const joins = (at: number): boolean =>
    at === 0 || [tokens[at - 1], tokens[at]].every((token) => isUnspaced(token ?? ''));
  return tokens.map((token, at) => (joins(at) ? token : ` ${token}`)).join('');
}

/** The words of the things in a picture, such as "grey linen sofa", that some words name best. */
function wordsNaming(things: Word[][], name: Word[]): Word[] {
  const forms = name.map((word) => formsOf(word).known.map(({ tokens }) => tokens.join('')));
  const nouns = forms.filter((_, at) => name.length === 1 || !is(name[at], 'colour'));
  const shared = (thing: Word[], among: string[][]): number =>
    among.filter((own) => thing.some(({ text }) => own.includes(text))).length;
  const named = things.filter((thing) => shared(thing, nouns) > 0);
  const most = Math.max(...named.map((thing) => shared(thing, forms)));
  return (
    named
      // "The red car" leaves a blue car, but "the rug" takes the persian rug.
      .flatMap((thing) => (shared(thing, forms) === most || thing.length === 1 ? thing : []))
      // Chinese and Japanese have few small words to end a thing, so only the name itself goes.
      .filter(
        (word) =>
          !is(word, 'unspaced') ||
          is(word, 'colour') ||
          name.some(({ text }) => word.text.includes(text)),
      )
  );
}
