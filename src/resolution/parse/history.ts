// References by what happened: "before I added fog", "where I removed the hat".
import type { HistoryQuery } from './query.js';
import { DESCRIBING, TELLING, WordPattern } from './word-pattern.js';
import { classIn, describes, is, hasRole, type Word } from './word.js';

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
const AGAIN = new WordPattern('Event&again | Event .* Adverb|Particle&again');
const DISTANCE = new WordPattern(
  '[Content&number (!Content | steps|edit){0,2} | (?<=^ Determiner?) Order (?=Picture)] Picture? Before|After&!unspaced|origin',
);

/** Reads the event, if there is one, and marks the words that name what entered or left. */
export function readHistory(words: Word[]): HistoryQuery | undefined {
  if (!words.some((word) => hasRole(word, 'before', 'after', 'event'))) return undefined;
  for (const run of EARLIER_CLAUSES.findAll(words)) describeByState(run);
  const [clause] = CLAUSES.flatMap((pattern) => pattern.findAll(words));
  if (!clause) return undefined;
  const relation = clause.find((word) => hasRole(word, 'before', 'after'));
  const verb = clause.find((word) => hasRole(word, 'event'));
  const isTold = clause.some(
    (word) =>
      hasRole(word, 'event', 'verb', 'auxiliary') || (hasRole(word, 'vague') && is(word, 'done')),
  );
  const marker = relation ?? verb;
  const lead = words.slice(0, marker ? words.indexOf(marker) : -1);
  const isAsked = lead.some((word) => hasRole(word, 'relative', 'picture', 'order'));
  const sure = relation
    ? isTold || lead.length > 0
    : isAsked || lead.length <= 1 || is(verb, 'unspaced');
  const isTakenOut = TAKEN_OUT.findAll(clause).length > 0;
  const hasLeft = isTakenOut || LEFT.findAll(clause).length > 0;

  const [distance = []] = DISTANCE.findAll(words).filter(([word]) => distanceOf(word));
  const count = distanceOf(distance[0]) ?? 1;
  const replaced = REPLACED.flatMap((pattern) => pattern.findAll(words).flat());
  for (const word of [...distance, ...replaced])
    Object.assign(word, { role: 'event', parts: undefined, order: undefined });
  const isAfterNoun =
    describes(lead.findLast((word) => !is(word, 'punctuation'))) &&
    !words.some((word) => hasRole(word, 'speaker', 'relative'));
  const asWords = words.filter(
    (word, at) => isAfterNoun && (describes(word) || at === lead.length),
  );
  for (const word of clause) word.classes.add('anchor');
  const [only, other] = clause.filter((word) => describes(word) || word.filter);
  const isChanged = only && !other && verb !== undefined && !is(verb, 'add', 'remove');
  // "What the cfg trials came from" is the parent of those that vary it, whatever they are called.
  const isVaried = leadsToParent(relation) && !clause.some((word) => word.parts);
  const named = isChanged ? [only] : isVaried ? clause.filter(describes) : [];
  const direction =
    classIn(clause.slice(-1), ['raise', 'lower']) ?? classIn(clause, ['lower', 'raise']);
  const setting = named[0]?.setting?.field ?? classIn(named.slice(0, 1), SETTINGS);
  const field = setting === 'lora' && direction ? 'loraWeight' : setting;
  if (field) for (const word of named) word.role = 'event';

  const isBefore = hasRole(relation, 'before');
  const hops = relationsIn(clause).map((word, at) => ({
    steps:
      (hasRole(word, 'before') ? -1 : 1) * (is(word, 'grandparent') ? 2 : at === 0 ? count : 1),
    byParents: leadsToParent(word),
  }));
  const hasDirection = is(verb, 'add', 'remove', 'change', 'replace', 'trailingNegation');
  const hasUnknownVerb =
    !!verb && !hasDirection && !is(verb, 'request', 'making', 'auxiliary', 'motion', 'choice');
  // "Where I painted a kite" brought one, but "the kite" may have been there, and gone or changed.
  const isNew = clause.some((word) => is(word, 'indefinite') || word.filter);
  const isUnclear =
    isTakenOut || (hasUnknownVerb && !hasLeft && (!field || field === 'lora') && !isNew);
  const history = {
    steps: hops.length > 0 ? hops.reduce((sum, hop) => sum + hop.steps, 0) : count,
    hops,
    isNearest: lead.some(
      ({ order }) =>
        order?.by === 'index' &&
        order.skip === 0 &&
        order.from === (isBefore ? 'newest' : 'oldest'),
    ),
    // "What I made before the bus" is whatever that was, even on another branch.
    byAge:
      !isTold &&
      !hops[0]?.byParents &&
      (!isBefore || lead.some((word) => hasRole(word, 'speaker'))),
    // "Right after I added it" may be that step, or the next.
    sure:
      sure &&
      !isUnclear &&
      !is(relation, 'to') &&
      (isBefore || !leadsToParent(relation)) &&
      !(isTold && !isBefore && (is(relation, 'promptly') || count > 1)),
    asWords,
    hasDirection,
    addsOrRemoves: is(verb, 'add', 'remove', 'trailingNegation'),
    hasUnknownVerb,
  };
  // "Before the second dragon one" counts from one of the iterations that match, as does "after the dragon".
  if (!isTold && !field && (!isBefore || clause.some((word) => hasRole(word, 'order'))))
    return { ...history, event: 'last' };
  // "The fox right after I added it" is the fox then, but "right after I added it" is what came next.
  const isNext = is(relation, 'promptly') && !lead.some(describes);
  const steps = isBefore || isNext ? history.steps : history.steps - 1;
  if (!hasLeft && !field && AGAIN.findAll(clause).length > 0)
    return { ...history, event: 'returned', steps, byAge: true };
  const alters = is(verb, 'change') || (!hasDirection && is(verb, 'altering'));
  const namesResult = replaced.length > 0 || clause.some((word) => is(word, 'to') || word.filter);
  const isAltered =
    alters && is(verb, 'english') && !is(verb, 'unspaced') && !hasLeft && !field && !namesResult;
  return { ...history, event: hasLeft ? 'left' : 'entered', steps, field, direction, isAltered };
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
  const lacks = hasRole(clause[0], 'before') !== LEFT.findAll(clause).length > 0;
  for (const word of clause) {
    if (hasRole(word, 'before', 'after', 'event')) word.role = 'adverb';
    else if (lacks) word.classes.add('negated');
  }
}

/** Such as "the parent of", or a word that only its place makes a relation: "added it TO". */
const leadsToParent = (relation?: Word): boolean =>
  is(relation, 'parent', 'child', 'origin') ||
  (hasRole(relation, 'before') && !is(relation, 'before', 'pre'));

/** The relations that lead to the anchor: two in "the parent of the parent of the fog one". */
function relationsIn(clause: Word[]): Word[] {
  const relations = clause.filter((word) => hasRole(word, 'before', 'after'));
  const anchor = clause.findIndex((word) => describes(word) || word.parts);
  return relations.filter((word, at) => at === 0 || anchor < 0 || clause.indexOf(word) < anchor);
}
