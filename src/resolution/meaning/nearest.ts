import { groupBy } from '../../platform/collections/group-by.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import type { Entry } from '../corpus/corpus.js';
import { is, type Word } from '../parse/word.js';
import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import { holds, type Scope, take } from '../rank/scope.js';
import { patternOf } from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import { formsOf } from '../text/word-forms.js';
import type { Sought } from './sought.js';
import { closeness, hasMeaning, type Vectors } from './vectors.service.js';

/** A picture whose description, or note, is near what is sought. */
export interface Near {
  entry: Entry;
  isNote: boolean;
  score: number;
  phrase: string;
  /** Its word that is closest to all that is sought, and then those closest to each sought word. */
  standIns: { word: string; closeness: number }[];
  /** The known words that it does not have. */
  lacking: Word[];
}

/** What to look among. */
export interface Field {
  scope: Scope;
  noted: Entry[];
  /** How many words may be embedded now, if the background has not come to them yet. */
  allowance: number;
  /** How far behind the likeliest a picture may be, and still be worth embedding its phrase. */
  reach: number;
}

/** By word: how close it is to all that is sought, and then to each sought word. */
type Table = Map<string, number[]>;

/** Pictures are read for so many of the closest words at a time, so that a common one hides no other. */
const TIERS = [0, 2, 8, 48];
const ENTRIES_PER_TIER = 200;
const UNRELATED = 0.15;
const WORDS_PER_NOTE = 20;
const MAX_PHRASES = 8;
const COST_OF_LACKING = 0.06;
/** To the model these are all much alike, so none of them stands for another. */
const BASIC_COLOURS = 'red orange yellow green blue purple pink brown black white grey gray'.split(
  ' ',
);

/**
 * The pictures nearest to what is sought, one for each set of closest words, the nearest first. The
 * score is the mean of three closenesses: word for word, the whole to the closest word, and the
 * whole to the phrase of that word.
 */
export async function findNearest(
  { unknown, known }: Sought,
  { scope, noted, allowance, reach }: Field,
  vectors: Vectors,
): Promise<Near[]> {
  const texts = unknown.map(({ text }) => text);
  const sought = (await vectors.ofTexts([texts.join(' '), ...texts])).filter(
    (own) => own !== undefined,
  );
  const [whole] = sought;
  if (!whole) return [];

  const vocabulary = await scope.corpus.vocabulary();
  const table = await tableOf(vocabulary, await vectors.ofWords(vocabulary, allowance), sought);
  for (const { tokens } of unknown.flatMap((word) => formsOf(word).known))
    table.delete(tokens.join(' '));
  if (unknown.some((word) => is(word, 'colour')))
    for (const colour of BASIC_COLOURS) table.delete(colour);
  const entries = await entriesWith(table, known, scope);
  const candidates = entries.flatMap((entry) =>
    byWords(entry, entry.description.text, table, known),
  );

  for (const entry of noted) {
    const note = PromptText.of(entry.note ?? '');
    const words = note.tokens.filter(hasMeaning).slice(0, WORDS_PER_NOTE);
    const own = await tableOf(words, await vectors.ofTexts(words), sought);
    candidates.push(...byWords(entry, note, own, known).map((near) => ({ ...near, isNote: true })));
  }

  const likeliest = distinct(candidates.sort(nearestFirst)).slice(0, MAX_PHRASES).map(withPhrase);
  const inReach = likeliest.filter(({ score }) => score >= (likeliest[0]?.score ?? 0) - reach);
  const phrases = await vectors.ofTexts(inReach.map(({ phrase }) => phrase));
  return likeliest
    .map((near, at) => ({
      ...near,
      score: near.score + (phrases[at] ? closeness(whole, phrases[at]) / 3 : 0),
    }))
    .sort(nearestFirst);
}

const nearestFirst = (one: Near, other: Near): number => other.score - one.score;

async function tableOf(
  words: readonly string[],
  vectors: (Int8Array | undefined)[],
  sought: Int8Array[],
): Promise<Table> {
  const [table, slice] = [new Map<string, number[]>(), new TimeSlice()];
  for (const [at, vector] of vectors.entries()) {
    if (at % 1000 === 0) await slice.yieldIfSpent();
    if (!vector) continue;
    const row: number[] = [];
    // One sought word is also the whole.
    for (const own of sought)
      row.push((own === sought[0] ? row[0] : undefined) ?? closeness(own, vector));
    table.set(words[at] ?? '', row);
  }
  return table;
}

async function entriesWith(table: Table, known: Word[], scope: Scope): Promise<Entry[]> {
  const closest = [...table]
    .filter(([, row]) => row.some((value) => value > UNRELATED))
    .sort(([, one], [, other]) => Math.max(...other) - Math.max(...one))
    .map(([word]) => ({ tokens: [word] }));
  const entries: Entry[] = [];
  for (const [at, end] of TIERS.slice(1).entries()) {
    entries.push(...(await scope.having({ any: closest.slice(TIERS[at], end) }, ENTRIES_PER_TIER)));
  }
  if (known.length > 0)
    entries.push(
      ...(await take(scope.byAge(patternOf(known, [], true), 'newest'), ENTRIES_PER_TIER)),
    );
  return [
    ...new Map(entries.toReversed().map((entry) => [entry.description, entry])).values(),
  ].reverse();
}

/** The picture with all of its score but the phrase's third, if any of its words has a vector. */
function byWords(
  entry: Entry,
  { tokens, denied }: PromptText,
  table: Table,
  known: Word[],
): Near[] {
  const standIns: Near['standIns'] = [];
  for (const [position, word] of tokens.entries()) {
    if (denied.has(position)) continue;
    table.get(word)?.forEach((value, at) => {
      if (value > (standIns[at]?.closeness ?? -Infinity)) standIns[at] = { word, closeness: value };
    });
  }
  const [whole, ...each] = standIns;
  if (!whole) return [];
  const mean = each.reduce((sum, own) => sum + own.closeness, 0) / each.length;
  const lacking = known.filter((word) => !tokens.includes(word.text) && !holds(entry, word));
  const score = (whole.closeness + mean) / 3 - COST_OF_LACKING * lacking.length;
  return [{ entry, isNote: false, score, phrase: whole.word, standIns, lacking }];
}

function distinct(nearest: Near[]): Near[] {
  const groups = groupBy(nearest, ({ isNote, standIns }) =>
    [isNote, ...standIns.map(({ word }) => word)].join(),
  );
  return [...groups.values()].flatMap((same) => same.slice(0, 1));
}

function withPhrase(near: Near): Near {
  const { entry, isNote, phrase: text } = near;
  const phrase = phraseWith(
    [{ text, tokens: [text], gap: [], synonyms: [] }],
    isNote ? [entry.note] : promptsOf(entry),
  );
  return { ...near, phrase: phrase ?? text };
}
