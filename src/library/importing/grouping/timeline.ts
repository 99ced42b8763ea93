import type { GroupablePicture } from './picture.js';
import { isAboutStyle, isInstruction, type PromptParser, type Word } from './prompt-words.js';
import { countEach } from './rarity.js';
import { traitsOf, type Traits } from './traits.js';

/** After a longer pause, the next picture is no likelier than any other to go on with the work. */
const PAUSE_MS = 30 * 60_000;
const STYLE_WORD_WEIGHT = 0.2;
const STYLE_PHRASE_WEIGHT = 0.4;
/** Prompts name their subject first: a word counts half once this many have come before it. */
const HALF_WEIGHT_AFTER_WORDS = 6;

/** A picture in its place in time, with what is compared of it. */
export interface Entry<Member extends GroupablePicture = GroupablePicture> {
  picture: Member;
  position: number;
  /** Counts the pauses before it. */
  sitting: number;
  phrases: Word[][];
  /** How much each term says of what the picture shows, from 0 to 1. */
  terms: Map<string, number>;
  traits: Traits;
  /** False for an instruction or an empty prompt, which make sense only after another picture. */
  isDescription: boolean;
}

/** Puts pictures in order of time. Those of the same time stay in the order given. */
export function timelineOf<Member extends GroupablePicture>(
  pictures: readonly Member[],
  parser: PromptParser,
): Entry<Member>[] {
  const prompts = [...new Set(pictures.map(({ prompt }) => prompt))];
  const parsed = prompts.map((prompt) => parser.phrasesOf(prompt));
  const counts = countEach(parsed.map((phrases) => phrases.flat().map(({ term }) => term)));
  const shareOf = (term: string): number => (counts.get(term) ?? 0) / prompts.length;
  const weighed = new Map(parsed.map((phrases, at) => [prompts[at], weigh(phrases, shareOf)]));
  const ordered = pictures.toSorted((a, b) => a.timestamp.getTime() - b.timestamp.getTime());
  let sitting = 0;
  return ordered.map((picture, position) => {
    const { prompt, operation, timestamp } = picture;
    const { phrases, terms } = weighed.get(prompt) ?? weigh([], shareOf);
    if (timestamp.getTime() - (ordered[position - 1]?.timestamp.getTime() ?? 0) > PAUSE_MS)
      sitting++;
    const isDescription = terms.size > 0 && operation !== 'edit' && !isInstruction(phrases);
    return { picture, position, sitting, phrases, terms, traits: traitsOf(picture), isDescription };
  });
}

function weigh(
  phrases: Word[][],
  shareOf: (term: string) => number,
): Pick<Entry, 'phrases' | 'terms'> {
  const terms = new Map<string, number>();
  let wordsBefore = 0;
  for (const phrase of phrases) {
    const phraseWeight = isAboutStyle(phrase) ? STYLE_PHRASE_WEIGHT : 1;
    for (const { term, kind } of phrase) {
      if (kind === 'function' || terms.has(term)) continue;
      const weight = kind === 'style' ? STYLE_WORD_WEIGHT : phraseWeight;
      terms.set(term, weight / (1 + wordsBefore / HALF_WEIGHT_AFTER_WORDS));
      // Boilerplate that most prompts open with does not push the subject back.
      wordsBefore += weight * (1 - shareOf(term));
    }
  }
  return { phrases, terms };
}
