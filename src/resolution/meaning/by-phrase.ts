import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import { type Near, nearestFirst } from './nearest.js';
import { closeness, type Vectors } from './vectors.service.js';

/** Each costs two runs of the model, the first time. */
const PICTURES = 4;
const MAX_CHARACTERS = 400;
/** A score moves by this share of how far the texts' closeness is from that of a fair match. */
const [SHARE, FAIR] = [0.6, 0.35];

/** Where a picture has its closest word, as it is written there. */
export function phraseOf({ entry, isNote, standIns }: Near): string {
  const text = standIns[0]?.word ?? '';
  const word = { text, tokens: [text], gap: [], synonyms: [] };
  return phraseWith([word], isNote ? [entry.note] : promptsOf(entry)) ?? text;
}

/** Words mean more together than alone, so the nearest are also compared by a phrase and as a whole. */
export async function byPhrase(said: string, nearest: Near[], vectors: Vectors): Promise<Near[]> {
  const scored = [];
  for (const [at, near] of nearest.entries()) {
    const whole = (near.isNote ? near.entry.note : null) ?? near.entry.prompt;
    const texts = at < PICTURES ? [said, phraseOf(near), whole.slice(0, MAX_CHARACTERS)] : [];
    const [sought, ...own] = await vectors.ofTexts(texts);
    const sum = own.reduce((all, text) => all + (sought && text ? closeness(sought, text) : 0), 0);
    scored.push({ ...near, score: near.score + SHARE * (sum / 2 - FAIR) });
  }
  return scored.sort(nearestFirst);
}
