// References by what happened: "before I added fog", "where I removed the hat".
import type { HistoryQuery } from './query.js';
import { DESCRIBING, TELLING, WordPattern } from './word-pattern.js';
import { classIn, describes, is, hasRole, type Word } from './word.js';

const SETTINGS = ['model', 'sampler', 'lora', 'steps', 'cfg', 'seed'] as const;

/** The words that describe the event. They come before the word that marks it in Chinese and
 * Japanese, and before a passive verb: "hat removed". */
const CLAUSES = [
  '!clauseEnd* Before|After&unspaced',
  'Before|After !clauseEnd*',
  `Order? Event !clauseEnd* ${TELLING} !clauseEnd*`,
  '!clauseEnd|Relative* Event',
].map((source) => new WordPattern(source));

/** What gave way to something else: "where A became B", "replaced A with B", "from A to B". */
const REPLACED = [
  `Relative|Before|After Determiner* [${DESCRIBING}+] Auxiliary* Event&change|replace .* ${TELLING}`,
  '(Event&replace | Event&change !to* from&preposition) [!to+] to',
].map((source) => new WordPattern(source));
const LEFT = new WordPattern(
  'Event&remove|trailingNegation | (Event&replace | Event&change .* from&preposition) !to* $',
);
const DISTANCE = new WordPattern('[Content&number .{0,2}] Before|After&!unspaced');

/** Reads the event, if there is one, and marks the words that name what entered or left. */
export function readHistory(words: Word[]): HistoryQuery | undefined {
  const [clause] = CLAUSES.flatMap((pattern) => pattern.findAll(words));
  if (!clause) return undefined;
  const relation = clause.find((word) => hasRole(word, 'before', 'after'));
  const verb = clause.find((word) => hasRole(word, 'event'));
  const isTold = clause.some((word) => hasRole(word, 'event', 'verb', 'auxiliary'));
  const lead = words.slice(
    0,
    words.findIndex((word) => word === (relation ?? verb)),
  );
  const isAsked = lead.some((word) => hasRole(word, 'relative', 'picture'));
  const sure = relation
    ? isTold || lead.length > 0
    : isAsked || lead.length <= 1 || is(verb, 'unspaced');
  const hasLeft = LEFT.findAll(clause).length > 0;

  const [distance = []] = DISTANCE.findAll(words);
  const count = Number(distance[0]?.value ?? 1);
  for (const word of [...distance, ...REPLACED.flatMap((pattern) => pattern.findAll(words).flat())])
    Object.assign(word, { role: 'event', parts: undefined });
  const isAfterNoun =
    describes(lead.at(-1)) && !words.some((word) => hasRole(word, 'speaker', 'relative'));
  const asWords = words.filter(
    (word, at) => isAfterNoun && (describes(word) || at === lead.length),
  );
  for (const word of clause) word.classes.add('anchor');
  const [only, other] = clause.filter((word) => describes(word) || word.filter);
  const field =
    only && !other && is(verb, 'change', 'replace') ? classIn([only], SETTINGS) : undefined;
  if (field && only) only.role = 'event';

  const isBefore = hasRole(relation, 'before');
  const history = {
    steps: isBefore ? -count : count,
    byParents: is(relation, 'parent'),
    sure,
    asWords,
    hasDirection: is(verb, 'add', 'remove', 'change', 'replace', 'trailingNegation'),
  };
  // "Before the second dragon one" counts from one of the iterations that match, as does "after the dragon".
  if (!isTold && (!isBefore || clause.some((word) => hasRole(word, 'order'))))
    return { ...history, event: 'last' };
  const way = classIn(clause.slice(-1), ['raise', 'lower']) ?? classIn(clause, ['lower', 'raise']);
  const steps = isBefore ? -count : count - 1;
  return { ...history, event: hasLeft ? 'left' : 'entered', steps, field, direction: way };
}
