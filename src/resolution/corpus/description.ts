import { WordPattern } from '../parse/word-pattern.js';
import { is, type Word } from '../parse/word.js';
import { readWords } from '../parse/words.js';
import { PromptText } from '../text/prompt-text.js';
import { isUnspaced, tokenize } from '../text/tokens.js';
import { formsOf } from '../text/word-forms.js';

/** Past this many tokens, what a picture inherits is cut down to its distinct words. */
const TOKENS_IN_FULL = 1000;
/** No real chain has as many distinct words, and each edit of one that had would be slow to score. */
const MAX_TOKENS = 40_000;
/** An instruction is a sentence or two. What goes on for longer is held without being read. */
const MAX_INSTRUCTION_CHARACTERS = 600;
/** Stands between prompts and where words were taken out, so that no new phrase is formed there. */
const BREAK = ';';
const DENIALS = new Set(['no', 'without', 'sem', '-']);

const NOTHING = PromptText.of('');

const NAME = 'open&!vague|praise';
const THING = `(?!add|remove|change|replace|request) ${NAME} (joiner? ${NAME})*`;
const LEAD = 'determiner|possessive|particle|vague|praise|joiner|adverb|from*';
const START = '(^ | clauseEnd|conjunction|adverb|interjection)';
// "Don't change the hat" takes nothing away, nor does "a water drop" or "turn off the tv".
const REMOVES = `((?<!negation | determiner !clauseEnd|conjunction*) remove|replace |
  negation&!auxiliary | ${START} open&!toggle away)`;

const THINGS = new WordPattern(`${NAME} (hyphen? ${NAME}&!gerund)*`);
const REMOVED = [
  `${REMOVES} (${LEAD} ${THING} conjunction)* ${LEAD} [${THING}]`,
  `${START} open&!toggle determiner [${THING}] away (clauseEnd|conjunction | $)`, // shave the BEARD off
  `${START} [${THING}] trailingNegation (clauseEnd|conjunction | $)`, // HELMET off
  `${START} change|request (?!indefinite) ${LEAD} [${THING}] !clauseEnd* into`, // turn the RUG into
  `[${NAME}&unspaced&!remove|change+] preposition? (?=unspaced) (into | remove joiner* (clauseEnd | $))`,
].map((source) => new WordPattern(source));
/** "Dye the SAILS red": the colour comes after a thing that is there already. */
const RECOLOURED = new WordPattern(
  `${START} open&!add ${LEAD} [${NAME}&!colour] !clauseEnd* colour (?!open&!colour)`,
);

/** What one prompt or instruction put in the picture, less what later edits took away. */
class Part {
  private read?: { words: Word[]; things: Word[][] };

  constructor(
    readonly tokens: string[],
    /** Whether it is only the words of several parts that no earlier part has. */
    readonly isCondensed = false,
  ) {}

  /** Such as "old stone tower". Most parts are never asked, as most edits take nothing away. */
  get things(): Word[][] {
    return this.analyse().things;
  }

  without(gone: Set<Word>): Part {
    const { words } = this.analyse();
    const isGone = (word: Word): boolean => gone.has(word);
    return words.some(isGone) ? new Part(replacing(words, isGone), this.isCondensed) : this;
  }

  private analyse(): { words: Word[]; things: Word[][] } {
    if (this.read) return this.read;
    const { words } = readWords(joinTokens(this.tokens));
    return (this.read = { words, things: THINGS.findAll(words) });
  }
}

/** The words that a picture is found by: its prompt's, and for an edit those that it inherits. */
export class Description {
  private ownPart?: Part;

  private constructor(
    readonly own: PromptText,
    private readonly inherited: Part[],
    /** What its instruction takes away. */
    readonly removed = NOTHING,
  ) {}

  static of(
    prompt: string,
    revisedPrompt: string | null = null,
    inherited: Part[] = [],
  ): Description {
    // The revised prompt comes first, since a prompt may end in a `--no` that denies all the rest.
    const own = PromptText.of(revisedPrompt ? `${revisedPrompt} ; ${prompt}` : prompt);
    return new Description(own, inherited);
  }

  /** An edit's is put together each time, as the edits of a long chain share their parts. */
  get text(): PromptText {
    if (this.inherited.length === 0) return this.own;
    const held = ([] as string[]).concat(...this.inherited.map(({ tokens }) => tokens));
    const denied = Array.from(this.own.denied, (at) => held.length + at);
    return new PromptText(held.concat(this.own.tokens), new Set(denied));
  }

  /**
   * An instruction that takes something away is kept as a denial, so that it is found as it stands,
   * but not as "the one with the hat".
   */
  afterEdit(instruction: string, revisedPrompt: string | null = null): Description {
    this.ownPart ??= new Part(withSingleBreaks([...affirmedTokens(this.own), BREAK]));
    const parts = condensed([...this.inherited, this.ownPart]);
    const { words } = readWords(instruction.length > MAX_INSTRUCTION_CHARACTERS ? '' : instruction);
    const removed = REMOVED.flatMap((pattern) => pattern.findAll(words));
    const recoloured = RECOLOURED.findAll(words);
    if (removed.length + recoloured.length === 0)
      return Description.of(instruction, revisedPrompt, parts);

    const things = parts.flatMap((part) => part.things);
    const gone = new Set([
      ...removed.flatMap((name) => wordsNaming(things, name)),
      ...recoloured
        .flatMap((name) => wordsNaming(things, name))
        .filter((word) => is(word, 'colour')),
      ...removed.flat(),
    ]);
    const left = parts.map((part) => part.without(gone));
    if (removed.length === 0) return Description.of(instruction, revisedPrompt, left);
    const added = replacing(words, (word) => gone.has(word) || is(word, 'negation', 'remove'));
    const kept = Description.of(joinTokens([...added, BREAK]), revisedPrompt).own.tokens;
    const said = tokenize(instruction);
    const denied = new Set(said.map((_, at) => kept.length + at));
    return new Description(
      new PromptText([...kept, ...said], denied),
      left,
      new PromptText(
        removed.flat().flatMap(({ tokens }) => tokens),
        new Set(),
      ),
    );
  }
}

function affirmedTokens({ tokens, denied }: PromptText): string[] {
  const isHyphen = (at: number): boolean =>
    tokens[at] === '-' && tokens[at - 1] !== '-' && tokens[at + 1] !== '-';
  const isDenial = (at: number): boolean => DENIALS.has(tokens[at] ?? '') && !isHyphen(at);
  return withSingleBreaks(
    tokens.map((token, at) => (denied.has(at) || isDenial(at) ? BREAK : token)),
  );
}

function replacing(words: Word[], isGone: (word: Word) => boolean): string[] {
  return withSingleBreaks(words.flatMap((word) => (isGone(word) ? BREAK : word.tokens)));
}

function withSingleBreaks(tokens: string[]): string[] {
  return tokens.filter((token, at) => token !== BREAK || tokens[at - 1] !== BREAK);
}

const lengthOf = (parts: Part[]): number =>
  parts.reduce((sum, { tokens }) => sum + tokens.length, 0);

/** A long chain keeps its start and its latest instructions whole, and every word of the others. */
function condensed(parts: Part[]): Part[] {
  const start = Math.max(1, parts.findLastIndex(({ isCondensed }) => isCondensed) + 1);
  const [earlier, later] = [parts.slice(0, start), parts.slice(start)];
  if (lengthOf(later) <= TOKENS_IN_FULL) return parts;
  const middle = later.splice(0, Math.ceil(later.length / 2));
  if (lengthOf(earlier) > MAX_TOKENS) return [...earlier, ...later];
  const held = new Set(earlier.flatMap(({ tokens }) => tokens));
  const words = new Set(middle.flatMap(({ tokens }) => wordsIn(tokens)));
  const fresh = [...words].filter((word) => !held.has(word));
  return [
    ...earlier,
    new Part(
      fresh.flatMap((word) => [...tokenize(word), BREAK]),
      true,
    ),
    ...later,
  ];
}

function wordsIn(tokens: string[]): string[] {
  return joinTokens(tokens)
    .split(' ')
    .filter((word) => word !== BREAK);
}

function joinTokens(tokens: string[]): string {
  const joins = (at: number): boolean =>
    at === 0 || [tokens[at - 1], tokens[at]].every((token) => isUnspaced(token ?? ''));
  return tokens.map((token, at) => (joins(at) ? token : ` ${token}`)).join('');
}

/** The words of the things in a picture, such as "old stone tower", that some words name best. */
function wordsNaming(things: Word[][], name: Word[]): Word[] {
  const forms = name.map((word) => formsOf(word).known.map(({ tokens }) => tokens.join('')));
  const nouns = forms.filter((_, at) => name.length === 1 || !is(name[at], 'colour'));
  const shared = (thing: Word[], among: string[][]): number =>
    among.filter((own) => thing.some(({ text }) => own.includes(text))).length;
  const named = things.filter((thing) => shared(thing, nouns) > 0);
  const most = Math.max(...named.map((thing) => shared(thing, forms)));
  const isSaid = (word: Word): boolean => name.some(({ text }) => word.text.includes(text));
  // "The red car" leaves a blue car, but "the vase" takes the tall vase.
  const best = named.filter((thing) => shared(thing, forms) === most || thing.length === 1);
  return best.flatMap((thing) => {
    // "The cherries" of a cherry pie leave the pie.
    const end = thing.findLastIndex((word) => shared([word], nouns) > 0) + 1;
    const own = thing.some(isSaid) ? thing : thing.slice(0, end);
    // Chinese and Japanese have few small words to end a thing, so only the name itself goes.
    return own.filter((word) => !is(word, 'unspaced') || is(word, 'colour') || isSaid(word));
  });
}
