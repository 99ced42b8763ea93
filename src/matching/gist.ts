import { isDismissal } from './filler.js';
import { referenceWords, type ReferenceWord } from './reference-words.js';
import { withoutLikelyRemarks, withoutRemarks } from './remarks.js';
import { isUnspaced } from './tokens.js';

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** What comes next after one of these is a verb, or an adverb. */
const SUBJECTS = setOf(`
  i we you let lets please pls gonna wanna eu voce vc vamos bora pode podes podia poderia quero queria 我 我们`);
const AUXILIARIES = setOf(`
  ' s d m ll re ve me us do does did not can could would will should might must have had really
  just also still already maybe perhaps probably nao`);
const BEFORE_TO = setOf('want wanted need needed like love going trying have');
const ASKING = setOf('which what how qual quais');
const TELLS_HISTORY = setOf('when where quando onde');
const PORTUGUESE_OPENERS = setOf('da do das dos');
const CLAUSE_ENDS = setOf(', ; . ! ? 、 。');
/** Words of which a clause of talk may be made. */
const ASIDES = setOf(`
  definitely honestly basically simply possibly certainly obviously rather quite well sure alright
  sorry wait hang hold idea clue sec moment if whether
  novamente verdade certeza talvez realmente afinal enfim beleza sei faz`);
/** Words that describe only from inside the noun phrase, or after it: "the same face". */
const LEAD_INS = setOf(`
  first originally initially finally recently lately quickly very much more most right fine good great
  cool nice perfect same similar against over around through off along straight directly
  mais muito ainda ja so tipo igual bom bem certo logo direto`);
/** Talk at either end, though each may also be a name: "LoL". */
const INTERJECTIONS = setOf(`
  nah yep yup ah ooh lol haha btw tbh imo tho though thx cheers ai ne pf kkk valeu oi ola`);

const PRAISE_OR_REQUEST = /^[很挺真最蛮比较更就还好看不错棒行调出来发给我吧了的良きかった]+$/u;

const isUnknown = ({ role }: ReferenceWord): boolean => role === undefined;
const isAside = ({ text }: ReferenceWord): boolean => ASIDES.has(text) || INTERJECTIONS.has(text);
const opensPhrase = ({ role, text }: ReferenceWord): boolean =>
  role === 'article' || role === 'picture' || PORTUGUESE_OPENERS.has(text);

/**
 * A reference without the words that no list calls filler, but whose place makes them talk:
 * "honestly I fancy the fog one". It is a guess. Undefined if there are no such words.
 */
export function gistOf(text: string): string | undefined {
  const words = referenceWords(withoutLikelyRemarks(text));
  const kept = withoutPredicate(withoutLead(withoutInterjections(withoutTalkClauses(words))));
  const isShorter = kept.length > 0 && kept.length < referenceWords(withoutRemarks(text)).length;
  return isShorter ? kept.map((word) => word.text).join(' ') : undefined;
}

/** Only beside a reference that is a phrase: "lol champion" is all description. */
function withoutInterjections(words: ReferenceWord[]): ReferenceWord[] {
  const isSaid = ({ text }: ReferenceWord): boolean =>
    !INTERJECTIONS.has(text) && !CLAUSE_ENDS.has(text);
  const said = words.slice(words.findIndex(isSaid), words.findLastIndex(isSaid) + 1);
  const last = words[words.findLastIndex(isSaid)];
  const hasAny = words.some(({ text }) => INTERJECTIONS.has(text));
  return hasAny && said.some(opensPhrase) && last?.role !== 'article' && last?.role !== 'link'
    ? said
    : words;
}

/** "The sketch, not sure which number it was." */
function withoutTalkClauses(words: ReferenceWord[]): ReferenceWord[] {
  const clauses: ReferenceWord[][] = [[]];
  for (const word of words) {
    clauses.at(-1)?.push(word);
    if (CLAUSE_ENDS.has(word.text)) clauses.push([]);
  }
  return clauses.filter((clause) => !isTalkClause(clause)).flat();
}

function isTalkClause(clause: ReferenceWord[]): boolean {
  const followsQuestion = (at: number): boolean => ASKING.has(clause[at - 1]?.text ?? '');
  return (
    clause.some((word) => isUnknown(word) || word.role === 'negation') &&
    clause.every((word, at) =>
      isUnknown(word)
        ? isAside(word) || standsAsVerb(clause, at) || followsQuestion(at)
        : word.role !== 'article' && word.role !== 'medium',
    )
  );
}

/** What comes before the noun phrase, if all of that can be talk. */
function withoutLead(words: ReferenceWord[]): ReferenceWord[] {
  const speaker = words.findIndex(({ text }) => SUBJECTS.has(text));
  if (isUnspaced(words[speaker]?.text ?? '')) return withoutChineseAdverb(words, speaker);
  const start = words.findIndex(opensPhrase);
  const lead = words.slice(0, Math.max(start, 0));
  const isSpoken = speaker !== -1 && speaker < start;
  // "When we lose the fog" is not the one with fog.
  const mayLoseVerbs = !lead.some(({ text }) => TELLS_HISTORY.has(text));
  const isTalk = (word: ReferenceWord, at: number): boolean =>
    isUnknown(word)
      ? isAside(word) ||
        LEAD_INS.has(word.text) ||
        (isSpoken && (at <= speaker || (mayLoseVerbs && standsAsVerb(lead, at))))
      : word.role !== 'negation';
  // With neither a speaker nor a picture, "over the rainbow" is all description.
  const isFramed =
    isSpoken ||
    words.some(({ role, text }) => role === 'picture' || text === 'me' || text.endsWith('aquela'));
  const refuses = lead.some((word) => isDismissal(word.text));
  return isFramed && !refuses && lead.some(isUnknown) && lead.every(isTalk)
    ? words.slice(start)
    : words;
}

/** The 比较 of 我比较喜欢. */
function withoutChineseAdverb(words: ReferenceWord[], speaker: number): ReferenceWord[] {
  const [adverb, verb] = words.slice(speaker + 1);
  const isAdverb = adverb && isUnknown(adverb) && verb?.role === 'grammar' && verb.text !== '的';
  return speaker === 0 && isAdverb ? words.toSpliced(1, 1) : words;
}

/** A verb in the past tells what was done to the picture, and so is not passed over. */
function standsAsVerb(words: ReferenceWord[], at: number): boolean {
  if (words[at]?.text.endsWith('ed')) return false;
  const before = words.slice(0, at).map(({ text }) => text);
  if (before.at(-1) === 'to') return BEFORE_TO.has(before.at(-2) ?? '');
  const subject = before.findLast((text) => !AUXILIARIES.has(text) && !ASIDES.has(text)) ?? '';
  return SUBJECTS.has(subject) && !isUnspaced(subject);
}

/** In Chinese and Japanese the noun phrase ends with its noun: 灯塔那张 | 很不错. */
function withoutPredicate(words: ReferenceWord[]): ReferenceWord[] {
  const end = words.findLastIndex(({ role, text }) => role === 'picture' && isUnspaced(text)) + 1;
  const isTalk = words
    .slice(end)
    .every((word) => word.role === 'grammar' || PRAISE_OR_REQUEST.test(word.text));
  return end > 1 && isTalk && words.slice(end).some(isUnknown) ? words.slice(0, end) : words;
}
