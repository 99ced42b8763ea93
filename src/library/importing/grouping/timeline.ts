import { countEach, mapInSlices } from './in-slices.js';
import type { GroupablePicture } from './picture.js';
import { isAboutStyle, isInstruction, parsePhrases, type Word } from './prompt-words.js';
import { traitsOf, type Traits } from './traits.js';

/** After a longer pause, the next picture is no likelier than any other to go on with the work. */
const PAUSE_MS = 30 * 60_000;
const STYLE_WORD_WEIGHT = 0.2;
const STYLE_PHRASE_WEIGHT = 0.4;
/** Prompts name their subject first: a word counts half once this many have come before it. */
const HALF_WEIGHT_AFTER_WORDS = 6;

/** One for all the pictures that have the same text. */
export interface Prompt {
  phrases: Word[][];
  /** How much each term says of what the picture shows, from 0 to 1. */
  terms: Map<string, number>;
  isDescription: boolean;
  meaning?: Float32Array;
}

/** A picture in its place in time, with what is compared of it. */
export interface Entry {
  picture: GroupablePicture;
  position: number;
  /** Counts the pauses before it. */
  sitting: number;
  prompt: Prompt;
  traits: Traits;
  /** False for an instruction or an empty prompt, which make sense only after another picture. */
  isDescription: boolean;
  /** An earlier entry of its group, unless it is the first. */
  joinedTo?: Entry;
  /** On the first entry of a group, the session that holds some of the group. */
  sessionId?: string;
}

export type Group = [Entry, ...Entry[]];

/** Puts pictures in order of time. Those of the same time stay in the order given. */
export async function timelineOf(pictures: readonly GroupablePicture[]): Promise<Entry[]> {
  const words = new Map<string, Word>();
  const texts = [...new Set(pictures.map(({ prompt }) => prompt))];
  const parsed = await mapInSlices(texts, (text) => parsePhrases(text, words));
  const counts = await countEach(parsed, (phrases) => phrases.flat().map(({ term }) => term));
  const shareOf = (term: string): number => (counts.get(term) ?? 0) / texts.length;
  const prompts = new Map(
    await mapInSlices(parsed, (phrases, at) => [texts[at], weigh(phrases, shareOf)] as const),
  );
  const ordered = pictures.toSorted((a, b) => a.timestamp.getTime() - b.timestamp.getTime());
  let sitting = 0;
  return mapInSlices(ordered, (picture, position) => {
    const { operation, timestamp, sessionId } = picture;
    const prompt = prompts.get(picture.prompt) ?? weigh([], shareOf);
    if (timestamp.getTime() - (ordered[position - 1]?.timestamp.getTime() ?? 0) > PAUSE_MS)
      sitting++;
    const isDescription = prompt.isDescription && operation !== 'edit';
    const traits = traitsOf(picture);
    return { picture, position, sitting, prompt, traits, isDescription, sessionId };
  });
}

function weigh(phrases: Word[][], shareOf: (term: string) => number): Prompt {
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
  return { phrases, terms, isDescription: terms.size > 0 && !isInstruction(phrases) };
}
