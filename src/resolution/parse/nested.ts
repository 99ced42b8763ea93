import type { HistoryQuery, Nested } from './query.js';
import { DESCRIBING, WordPattern } from './word-pattern.js';
import { describes, hasRole, is, joinWords, type Word } from './word.js';

const RELATION = 'Before|After';
/** What is counted from is chosen by an order, and is no event. */
const RANKED_ANCHOR = new WordPattern(
  `${RELATION} [Determiner|Possessive? Order ${DESCRIBING}|Filter|Picture|Medium*] $`,
);
const INDEX_ANCHOR = new WordPattern(`${RELATION} index+ number $`);

/** The parts of a reference whose history alone cannot apply all of its orders and positions. */
export function nestedIn(words: Word[], { hops }: HistoryQuery): Nested | undefined {
  const at = words.findIndex((word) => hasRole(word, 'before', 'after'));
  if (at === -1) return undefined;
  const lead = words.slice(0, at);
  const [ranked] = RANKED_ANCHOR.findAll(words);
  const [only, more] = lead.filter((word) => describes(word) || word.parts);
  if (!only) return ranked && { anchor: joinWords(ranked) };

  const isFromOne = ranked !== undefined || INDEX_ANCHOR.test(words);
  const side = hasRole(words[at], 'before') ? 'before' : 'after';
  // "The last one before" is only the one before.
  const isNeighbour = !more && only.order?.from === (side === 'before' ? 'newest' : 'oldest');
  const isRanking = !isNeighbour && lead.some((word) => hasRole(word, 'order'));
  if (hops[0]?.byParents || !(isFromOne || isRanking)) return undefined;
  return {
    // A lone "last" would be refused as a keyword.
    subject: lead.length === 1 ? `the ${joinWords(lead)} one` : joinWords(lead),
    limit: `${is(words[at], 'english') ? 'the one I made' : 'a que eu fiz'} ${joinWords(words.slice(at))}`,
    side,
  };
}
