// References by what happened: "before I added fog", "where I removed the hat".
import type { HistoryQuery } from './query.js';
import { DESCRIBING, TELLING, WordPattern } from './word-pattern.js';
import { classIn, describes, is, hasRole, type Word } from './word.js';

type SettingChange = Pick<HistoryQuery, 'field' | 'direction'>;

const SETTINGS = ['model', 'sampler', 'lora', 'steps', 'cfg', 'seed'] as const;

/** The words that describe the event. They come before the word that marks it in Chinese and
 * Japanese, and before a passive verb: "hat removed". */
const CLAUSES = [
  // In "the fox that the hat one came from", the fox is what is asked for.
  `^ Determiner ${DESCRIBING}|Order+ Picture? [Relative|Speaker|Determiner !clauseEnd* Before&!before|pre] (?!what)`,
  '!clauseEnd* (Before|After&unspaced | Before&!before|pre (?!what) !clauseEnd*)',
  'Before|After !clauseEnd*',
  `Relative [Determiner? ${DESCRIBING}+ Auxiliary|Order* Event&add|remove] Preposition`,
  `(Order Speaker?)? Event !clauseEnd* ${TELLING} !clauseEnd*`,
  '!clauseEnd|Relative* Event',
].map((source) => new WordPattern(source));

/** In "after the koi, but before the heron", only the last clause names the event. */
const EARLIER_CLAUSES = new WordPattern(
  `[Before|After&!unspaced|parent|origin !Before|After|clauseEnd* ${TELLING} !Before|After|clauseEnd*]
   clauseEnd* Adverb* Before&before&!parent .* ${TELLING}`,
);

/** What gave way to something else: "where A became B", "replaced A with B", "from A to B". */
const REPLACED = [
  `Relative|Before|After Determiner* [${DESCRIBING}+] Auxiliary* Event&change|replace .* ${TELLING}`,
  '(Event&replace | Event&change|auxiliary !to* from&preposition) [!to+] to',
].map((source) => new WordPattern(source));
const LEFT = new WordPattern(
  `Event&remove|rejected|trailingNegation | Event&refused&!lower |
   (Event&replace | Event&change .* from&preposition) !to* $`,
);
/** A small word may set a verb's direction: "where I brushed OUT the rug". */
const TAKEN_OUT = new WordPattern(
  'Event&!add|remove|making (.* Particle&away | (?<!change) .* Particle&outward)',
);
const TOLD = new WordPattern('Event|Verb|Auxiliary | Vague&done');
const ALTERS = new WordPattern('(?=english&!unspaced) (change | altering&!add|remove|replace)');
const AGAIN = new WordPattern('Event&again | Event .* Adverb|Particle&again');
const DISTANCE = new WordPattern(
  '[Content&number (!Content | steps|edit){0,2} | (?<=^ Determiner?) Order (?=Picture)] Picture? Before|After&!unspaced|origin',
);

/** The words that tell of the event, and those that lead up to them. */
interface Clause {
  words: Word[];
  lead: Word[];
  relation?: Word;
  verb?: Word;
  /** Whether something happens in it, as in "before the fog came", but not in "before the fog". */
  isTold: boolean;
  hasLeft: boolean;
}

/** Reads the event, if there is one, and marks the words that name what entered or left. */
export function readHistory(words: Word[]): HistoryQuery | undefined {
  const clause = findClause(words);
  if (!clause) return undefined;
  const { lead, relation, isTold } = clause;
  const isAsked = asksForEvent(clause);
  const count = takeDistance(words);
  const replaced = take(REPLACED.flatMap((pattern) => pattern.findAll(words).flat()));
  const asWords = wordsAsPrompt(words, lead);
  const setting = takeSetting(clause);
  const hops = hopsOf(clause, count);
  const isBefore = hasRole(relation, 'before');
  const isByMaking = !isBefore || lead.some((word) => hasRole(word, 'speaker'));
  const history = {
    event: 'last' as const,
    steps: hops.length > 0 ? hops.reduce((sum, hop) => sum + hop.steps, 0) : count,
    hops,
    // "What I made before the bus" is whatever that was, even on another branch.
    byAge: !isTold && !hops[0]?.byParents && isByMaking,
    sure: isAsked && isClearEvent(clause, setting) && isClearStep(clause, count),
    asWords,
    verb: verbKind(clause.verb),
  };
  // "Before the second dragon one" counts from one of the iterations that match, as does "after the dragon".
  const isFromMatch = !isBefore || clause.words.some((word) => hasRole(word, 'order'));
  if (!isTold && !setting.field && isFromMatch) return history;
  // "The fox right after I added it" is the fox then, but "right after I added it" is what came next.
  const isNext = is(relation, 'promptly') && !lead.some(describes);
  const steps = isBefore || isNext ? history.steps : history.steps - 1;
  return { ...history, steps, ...eventOf(clause, setting, replaced) };
}

function findClause(all: Word[]): Clause | undefined {
  if (!all.some((word) => hasRole(word, 'before', 'after', 'event'))) return undefined;
  for (const run of EARLIER_CLAUSES.findAll(all)) describeByState(run);
  const [words] = CLAUSES.flatMap((pattern) => pattern.findAll(all));
  if (!words) return undefined;
  for (const word of words) word.classes.add('anchor');
  const relation = words.find((word) => hasRole(word, 'before', 'after'));
  const verb = words.find((word) => hasRole(word, 'event'));
  const marker = relation ?? verb;
  const lead = all.slice(0, marker ? all.indexOf(marker) : -1);
  const hasLeft = TAKEN_OUT.test(words) || LEFT.test(words);
  return { words, lead, relation, verb, isTold: TOLD.test(words), hasLeft };
}

/** "After dark" and "the girl lost in a forest" may be only words of a prompt. */
function asksForEvent({ lead, relation, verb, isTold }: Clause): boolean {
  if (relation) return isTold || lead.length > 0;
  const hasFrame = lead.some((word) => hasRole(word, 'relative', 'picture', 'order'));
  return hasFrame || lead.length <= 1 || is(verb, 'unspaced');
}

function wordsAsPrompt(words: Word[], lead: Word[]): Word[] {
  const isAfterNoun = describes(lead.findLast((word) => !is(word, 'punctuation')));
  if (!isAfterNoun || words.some((word) => hasRole(word, 'speaker', 'relative'))) return [];
  return words.filter((word, at) => describes(word) || at === lead.length);
}

/** Makes words part of the event, so that they describe nothing. */
function take(words: Word[]): Word[] {
  for (const word of words)
    Object.assign(word, { role: 'event', parts: undefined, order: undefined });
  return words;
}

function takeDistance(words: Word[]): number {
  const run = DISTANCE.findAll(words).find(([word]) => distanceOf(word)) ?? [];
  const count = distanceOf(run[0]) ?? 1;
  take(run);
  return count;
}

function takeSetting({ words, relation, verb }: Clause): SettingChange {
  const [only, other] = words.filter((word) => describes(word) || word.filter);
  const isChanged = only && !other && verb !== undefined && !is(verb, 'add', 'remove');
  // "What the cfg trials came from" is the parent of those that vary it, whatever they are called.
  const isVaried = leadsToParent(relation) && !words.some((word) => word.parts);
  const named = isChanged ? [only] : isVaried ? words.filter(describes) : [];
  const direction =
    classIn(words.slice(-1), ['raise', 'lower']) ?? classIn(words, ['lower', 'raise']);
  const setting = named[0]?.setting?.field ?? classIn(named.slice(0, 1), SETTINGS);
  if (setting) take(named);
  return { field: setting === 'lora' && direction ? 'loraWeight' : setting, direction };
}

function verbKind(verb?: Word): HistoryQuery['verb'] {
  if (is(verb, 'add', 'remove', 'trailingNegation')) return 'addsOrRemoves';
  if (is(verb, 'change', 'replace')) return 'changes';
  const canOnlyBring = is(verb, 'request', 'making', 'auxiliary', 'motion', 'choice');
  return verb && !canOnlyBring ? 'unknown' : 'none';
}

/** "Where I painted a kite" brought one, but "the kite" may have been there, and gone or changed. */
function isClearEvent({ words, verb, hasLeft }: Clause, { field }: SettingChange): boolean {
  if (TAKEN_OUT.test(words)) return false;
  const isNew = words.some((word) => is(word, 'indefinite') || word.filter);
  return verbKind(verb) !== 'unknown' || hasLeft || isNew || (!!field && field !== 'lora');
}

/** A picture may have several children, and "right after I added it" may be that step, or the next. */
function isClearStep({ relation, isTold }: Clause, count: number): boolean {
  if (is(relation, 'to')) return false;
  if (hasRole(relation, 'before')) return true;
  return !leadsToParent(relation) && !(isTold && (is(relation, 'promptly') || count > 1));
}

function eventOf(clause: Clause, setting: SettingChange, replaced: Word[]): Partial<HistoryQuery> {
  const { words, verb, hasLeft } = clause;
  if (hasLeft || setting.field) return { ...setting, event: hasLeft ? 'left' : 'entered' };
  if (AGAIN.test(words)) return { event: 'returned', byAge: true };
  const namesResult = replaced.length > 0 || words.some((word) => is(word, 'to') || word.filter);
  return { event: ALTERS.test(verb ? [verb] : []) && !namesResult ? 'altered' : 'entered' };
}

/** "Two before" and "the second one before" are as far. "The first one before" is no distance. */
function distanceOf(word?: Word): number | undefined {
  const { order, value } = word ?? {};
  if (!order) return value === undefined ? undefined : Number(value);
  return order.by === 'index' && order.from === 'oldest' && order.skip > 0
    ? order.skip + 1
    : undefined;
}

/** Reads a clause as what the picture then has or lacks: "after I removed the fog" has no fog. */
function describeByState(clause: Word[]): void {
  const lacks = hasRole(clause[0], 'before') !== LEFT.test(clause);
  for (const word of clause) {
    if (hasRole(word, 'before', 'after', 'event')) word.role = 'adverb';
    else if (lacks) word.classes.add('negated');
  }
}

/** Such as "the parent of", or a word that only its place makes a relation: "added it TO". */
const leadsToParent = (relation?: Word): boolean =>
  is(relation, 'parent', 'child', 'origin') ||
  (hasRole(relation, 'before') && !is(relation, 'before', 'pre'));

/** One for each relation that leads to the anchor: two in "the parent of the parent of the fog one". */
function hopsOf({ words }: Clause, count: number): HistoryQuery['hops'] {
  const anchor = words.findIndex((word) => describes(word) || word.parts);
  return words
    .filter((word) => hasRole(word, 'before', 'after'))
    .filter((word, at) => at === 0 || anchor < 0 || words.indexOf(word) < anchor)
    .map((word, at) => {
      const steps = is(word, 'grandparent') ? 2 : at === 0 ? count : 1;
      return { steps: hasRole(word, 'before') ? -steps : steps, byParents: leadsToParent(word) };
    });
}
