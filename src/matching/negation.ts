import { isGrammar } from './filler.js';
import type { ReferenceWord } from './reference-words.js';

export interface Wishes {
  wanted: ReferenceWord[];
  /** Each group is one thing to be without: "the red car". */
  unwanted: ReferenceWord[][];
}

const CONJUNCTIONS = new Set('and or e ou 和 或'.split(' '));
const CLAUSE_ENDS = new Set(', ; . 、 。 but mas in on at em 的'.split(' '));

/** Parts a description into what a prompt must hold and what it must not. */
export function splitNegation(core: ReferenceWord[]): Wishes {
  const wanted: ReferenceWord[] = [];
  const unwanted: ReferenceWord[][] = [];
  let negated: ReferenceWord[] | undefined;
  for (const word of withoutInnerFrame(core)) {
    if (word.role === 'negation' && word !== core.at(-1)) {
      unwanted.push((negated = []));
    } else if (word.role === 'trailing-negation') {
      const last = wanted.findLastIndex(({ role }) => !isGrammar(role) && role !== 'picture');
      unwanted.push(last === -1 ? [] : wanted.splice(last).slice(0, 1));
    } else if (!negated) {
      wanted.push(word);
    } else if (negated.length > 0 && CONJUNCTIONS.has(word.text)) {
      unwanted.push((negated = []));
    } else if (
      word.text === ',' ||
      (negated.length > 0 && (word.role === 'link' || CLAUSE_ENDS.has(word.text)))
    ) {
      negated = undefined;
    } else if (!isGrammar(word.role) && word.role !== 'picture' && word.role !== 'request') {
      negated.push(word);
    }
  }
  return { wanted, unwanted: unwanted.filter((group) => group.length > 0) };
}

/** Leaves out the talk in the middle of "the lighthouse picture we made with fog". */
function withoutInnerFrame(core: ReferenceWord[]): ReferenceWord[] {
  let inFrame = false;
  return core.filter(({ role }, position) => {
    const next = core[position + 1]?.role;
    const opensFrame =
      position > 0 && role === 'picture' && (isGrammar(next) || next === 'negation');
    inFrame = opensFrame || (inFrame && (isGrammar(role) || role === 'request'));
    return !inFrame || isGrammar(role);
  });
}
