import { isTime } from '../parse/phrases.js';
import { hasDirection, type HistoryQuery, type Phrase, type Query } from '../parse/query.js';
import { is } from '../parse/word.js';
import { wordsOf } from '../text/pattern.js';
import type { Criteria, Interpretation } from './interpret.js';

const ALTERED_OR_NEW = ['altered', 'entered'] as const;
const NEWEST = { by: 'index', from: 'newest', skip: 0, open: false, sure: true } as const;

/** The interpretations of a reference by history: at its event, and then by what that implies. */
export function interpretHistory(
  query: Query & { history: HistoryQuery },
  criteria: Phrase[],
  plain: Interpretation,
  criteriaOf: (phrases: Phrase[]) => Criteria,
): Interpretation[] {
  const { history } = query;
  const isAnchor = (phrase: Phrase): boolean => phrase.anchor && !isTime(phrase) && !phrase.order;
  const named = query.phrases.filter(isAnchor);
  // In "the kite, before I added it" the anchor is what the rest names.
  const isImplied =
    named.length === 0 && hasDirection(history) && !history.field && history.event !== 'altered';
  const anchors = criteria.filter((phrase) => (isImplied ? !isTime(phrase) : isAnchor(phrase)));
  const others = criteria.filter((phrase) => !anchors.includes(phrase));
  if (anchors.length === 0 && !history.field) {
    const namesEdits = query.words.some((word) => is(word, 'anchor') && is(word, 'edits'));
    // "Before any edits" is the picture that they started from.
    if (others.length === 0 && namesEdits && history.steps < 0)
      return [{ ...plain, order: NEWEST, isEdit: false, isGuess: true }];
    // "Before I decide" is filler, but "before the giraffe" names what no prompt has.
    if (others.length === 0 || named.some(({ required }) => required)) return [];
    // "The fox before I changed the light" is likeliest the fox before its first change.
    const isPast = query.words.some((word) => is(word, 'anchor') && is(word, 'done', 'edit'));
    const revised = { ...history, event: 'revised', anchor: plain } as const;
    const guess = { ...plain, isGuess: true };
    return isPast && history.steps < 0 ? [{ ...guess, history: revised }, guess] : [guess];
  }
  const negating = (negated: boolean): Phrase[] =>
    anchors.map((phrase) => ({
      ...phrase,
      negated: isImplied ? negated : negated !== phrase.negated,
    }));
  const anchor = criteriaOf(negating(false));
  const atEvent = {
    ...plain,
    ...criteriaOf(others),
    history: { ...history, anchor },
    // A ranking may be meant of the event or of the answer.
    isGuess: plain.isGuess || !history.sure || (plain.order?.by ?? 'index') !== 'index',
  };
  // If the event is not found, guess from what it implies: "before I added fog" has no fog.
  const lacks = (history.event === 'left') === history.steps >= 0;
  const isEvent = history.event !== 'last' && !plain.tentative;
  const hasSide = isEvent && anchors.length > 0 && (others.length > 0 || !lacks);
  // The words of an edit's instruction tell what it did, where its verb does not.
  const instruction = [wordsOf(anchor.pattern)];
  const isOpen = isEvent && history.steps === 0 && history.verb !== 'addsOrRemoves';
  // A lamp that was "changed" may be new, and one that was "turned off" may be there still.
  const isOff = history.event === 'left' && query.words.some((word) => is(word, 'away'));
  const instead = isOff || history.event === 'altered' ? ALTERED_OR_NEW : [];
  return [
    atEvent,
    ...(isOpen && instruction.flat().length > 0
      ? [{ ...plain, ...criteriaOf(others), instruction, isGuess: true }]
      : []),
    ...instead.map((event) => ({
      ...atEvent,
      history: { ...history, anchor, event },
      isGuess: true,
    })),
    ...(hasSide
      ? [{ ...plain, ...criteriaOf([...others, ...negating(lacks)]), isGuess: true }]
      : []),
  ];
}
