// What the picture of an edit holds: what its parent's held, as the instruction changed it.
import { is, readWords, type Word } from './parse/words.js';
import { PromptText } from './prompt-text.js';
import { isUnspaced } from './tokens.js';
import { formsOf } from './word-forms.js';

/** A long chain keeps its start, which says what the picture is, and its latest instructions. */
const MAX_HELD_TOKENS = 1000;
/** An instruction is a sentence or two. What goes on for longer is held without being read. */
const MAX_INSTRUCTION_CHARACTERS = 600;
const DENIALS = new Set(['no', 'without', 'sem', '-']);

const endsClause = (word: Word): boolean =>
  (is(word, 'punctuation') && !/^["'()]$/.test(word.text)) || is(word, 'but');
const names = (word: Word): boolean => is(word, 'open') && !is(word, 'vague');

/**
 * The text that an edit is found by. An instruction that takes something away is kept as a denial,
 * so that it is found as it stands, but not as "the one with the hat". The stored index depends on
 * this file: a change needs a new version of it.
 */
export function textAfterEdit(parentText: string, instruction: string): string {
  const parent = new PromptText(parentText);
  const affirmed = parent.tokens.filter(
    (token, at) =>
      (!parent.denied.has(at) && !DENIALS.has(token)) ||
      (token === '-' && isInWord(parent.tokens, at)),
  );
  const { added, removed, recoloured } = readInstruction(instruction);
  let held = readWords(joinTokens(limited(affirmed))).words;
  for (const thing of removed) held = withoutThing(held, thing);
  for (const thing of recoloured) held = withoutColourOf(held, thing);
  const kept = joinTokens(held.flatMap(({ tokens }) => tokens));
  return removed.length === 0
    ? `${kept} ; ${instruction}`
    : `${kept} ; ${joinTokens(added.flatMap(({ tokens }) => tokens))} --no ${instruction}`;
}

const isInWord = (tokens: string[], at: number): boolean =>
  tokens[at - 1] !== '-' && tokens[at + 1] !== '-';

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

interface Instruction {
  added: Word[];
  removed: Word[][];
  recoloured: Word[][];
}

function readInstruction(text: string): Instruction {
  const instruction: Instruction = { added: [], removed: [], recoloured: [] };
  const { words } = readWords(text.length > MAX_INSTRUCTION_CHARACTERS ? '' : text);
  const opensClause = (word: Word, next?: Word): boolean =>
    endsClause(word) ||
    (is(word, 'conjunction') &&
      is(next, 'add', 'remove', 'change', 'replace', 'request', 'negation'));
  for (const clause of split(words, (word, at) => opensClause(word, words[at + 1]))) {
    const { gone, rest } = partClause(clause);
    instruction.removed.push(
      ...split(gone, (word) => is(word, 'conjunction'))
        .map(firstPhrase)
        .filter((thing) => thing.length > 0),
    );
    instruction.added.push(...rest, ...readWords(';').words);
    // "Paint the walls navy": the colour comes after a thing that is there already.
    const colour = rest.findIndex((word) => is(word, 'colour'));
    const thing = firstPhrase(rest.slice(1, Math.max(colour, 0)));
    if (!is(rest[0], 'add') && rest[1]?.text !== 'a' && thing.length > 0)
      instruction.recoloured.push(thing);
  }
  return instruction;
}

/** The words of what a clause takes away, and its other words. */
function partClause(clause: Word[]): { gone: Word[]; rest: Word[] } {
  const verb = clause.findIndex((word) => is(word, 'remove', 'replace', 'negation'));
  const word = clause[verb];
  if (!word) {
    const into = clause.findIndex(({ text }) => text === 'into' || text === '换成');
    const isTurned =
      into > 0 &&
      (is(clause[0], 'change') ||
        clause[0]?.text === 'turn' ||
        isUnspaced(clause[into]?.text ?? ''));
    return isTurned
      ? { gone: clause.slice(+!isUnspaced(clause[0]?.text ?? ''), into), rest: clause.slice(into) }
      : { gone: [], rest: clause };
  }
  const [before, after] = [clause.slice(0, verb), clause.slice(verb + 1)];
  // "Don't change the hat" takes nothing away, nor does "a water drop".
  if (is(word, 'negation')) {
    const forbids = is(word, 'auxiliary') || is(after[0], 'change', 'remove', 'replace', 'request');
    return forbids ? { gone: [], rest: before } : { gone: after, rest: before };
  }
  if (isUnspaced(word.text)) return { gone: after.some(names) ? after : before, rest: [] };
  if (before.some((earlier) => is(earlier, 'determiner'))) return { gone: [], rest: clause };
  const to = is(word, 'replace') ? after.findIndex((later) => is(later, 'to')) : -1;
  return to === -1
    ? { gone: after, rest: [] }
    : { gone: after.slice(0, to), rest: after.slice(to + 1) };
}

function split(words: Word[], isEdge: (word: Word, at: number) => boolean): Word[][] {
  const parts: Word[][] = [[]];
  for (const [at, word] of words.entries()) {
    if (isEdge(word, at)) parts.push([]);
    else parts.at(-1)?.push(word);
  }
  return parts;
}

/** The thing, without where it is: "the hat" of "the hat from the table". */
function firstPhrase(words: Word[]): Word[] {
  const runs = split(
    words,
    (word) => !is(word, 'open', 'joiner') || (is(word, 'vague') && word.tokens.length > 1),
  );
  return runs.find((run) => run.some(names))?.filter(names) ?? [];
}

/** The runs of describing words, such as "grey linen sofa", that name a thing best. */
function runsNaming(held: Word[], thing: Word[]): Word[][] {
  const forms = thing.map((word) =>
    formsOf({ ...word, gap: [] }).known.map(({ tokens }) => tokens.join('')),
  );
  const nouns = forms.filter((_, at) => thing.length === 1 || !is(thing[at], 'colour'));
  const shared = (run: Word[], among: string[][]): number =>
    among.filter((own) => run.some(({ text }) => own.includes(text))).length;
  const runs = split(held, (word) => !names(word) && word.text !== '-').filter(
    (run) => shared(run, nouns) > 0,
  );
  // "The red car" leaves a blue car, but "the rug" takes the persian rug.
  const hasColour = (run: Word[]): boolean => run.some((word) => is(word, 'colour'));
  const most = Math.max(...runs.map((run) => shared(run, forms)));
  return runs.filter((run) => shared(run, forms) === most || (!hasColour(run) && run.length === 1));
}

function withoutThing(held: Word[], thing: Word[]): Word[] {
  const gone = new Set(
    runsNaming(held, thing).flatMap((run) =>
      // Chinese and Japanese have few small words to end a run, so only the thing itself goes.
      run.filter(
        (word) => !isUnspaced(word.text) || thing.some(({ text }) => word.text.includes(text)),
      ),
    ),
  );
  return held.filter((word) => !gone.has(word));
}

function withoutColourOf(held: Word[], thing: Word[]): Word[] {
  const gone = new Set(
    runsNaming(held, thing.slice(0, 1))
      .flat()
      .filter((word) => is(word, 'colour')),
  );
  return held.filter((word) => !gone.has(word));
}
