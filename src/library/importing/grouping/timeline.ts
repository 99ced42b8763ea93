import type { GroupablePicture } from './picture.js';
import {
  isAboutStyle,
  isInstruction,
  PromptParser,
  subjectOf,
  type PromptWord,
} from './prompt-words.js';
import { countKeys } from './rarity.js';
import type { Numbering } from './sparse-vector.js';
import { numberTraitValues } from './traits.js';

/** After a longer pause, the next picture is no likelier than any other to go on with the work. */
const PAUSE_MS = 30 * 60_000;
const STYLE_WORD_WEIGHT = 0.2;
const STYLE_PHRASE_WEIGHT = 0.4;
/** Prompts name their subject first: a word counts half once this many have come before it. */
const HALF_WEIGHT_AFTER_WORDS = 6;

/** A picture in its place in time, with what is compared of it. */
export interface TimelineEntry<Member extends GroupablePicture = GroupablePicture> {
  picture: Member;
  position: number;
  followsPause: boolean;
  phrases: PromptWord[][];
  /** How much each term says of what the picture shows, from 0 to 1. */
  terms: Map<number, number>;
  /** The terms that the prompt leads with. */
  subject: number[];
  traitValues: number[];
  /** False for an instruction or an empty prompt, which make sense only after another picture. */
  isDescription: boolean;
}

/** Puts pictures in order of time. Those of the same time stay in the order given. */
export function timelineOf<Member extends GroupablePicture>(
  pictures: readonly Member[],
): TimelineEntry<Member>[] {
  const parser = new PromptParser();
  const parsed = new Map(
    [...new Set(pictures.map(({ prompt }) => prompt))].map((text) => [
      text,
      parser.phrasesOf(text),
    ]),
  );
  const counts = countKeys(
    parsed.values(),
    (phrases) => new Set(phrases.flat().map(({ term }) => term)),
  );
  const shareOf = (term: number): number => (counts[term] ?? 0) / parsed.size;
  const weighed = new Map([...parsed].map(([text, phrases]) => [text, weigh(phrases, shareOf)]));

  const numberings: Numbering[] = [];
  const ordered = pictures.toSorted((a, b) => a.timestamp.getTime() - b.timestamp.getTime());
  return ordered.map((picture, position) => {
    const phrases = parsed.get(picture.prompt) ?? [];
    const terms = weighed.get(picture.prompt) ?? new Map<number, number>();
    const before = ordered[position - 1]?.timestamp.getTime() ?? -Infinity;
    return {
      picture,
      position,
      followsPause: picture.timestamp.getTime() - before > PAUSE_MS,
      phrases,
      terms,
      subject: subjectOf(phrases),
      traitValues: numberTraitValues(picture, numberings),
      isDescription: terms.size > 0 && picture.operation !== 'edit' && !isInstruction(phrases),
    };
  });
}

function weigh(phrases: PromptWord[][], shareOf: (term: number) => number): Map<number, number> {
  const terms = new Map<number, number>();
  let wordsBefore = 0;
  for (const phrase of phrases) {
    const phraseWeight = isAboutStyle(phrase) ? STYLE_PHRASE_WEIGHT : 1;
    for (const { term, kind } of phrase) {
      if (kind === 'function' || terms.has(term)) continue;
      const weight = kind === 'style' ? STYLE_WORD_WEIGHT : phraseWeight;
      terms.set(term, weight / (1 + wordsBefore / HALF_WEIGHT_AFTER_WORDS));
      // Words common to most prompts do not count towards the position, so boilerplate does not
      // lower the subject's weight.
      wordsBefore += weight * (1 - shareOf(term));
    }
  }
  return terms;
}
