import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { chunks } from '../../platform/collections/chunks.js';
import { BackgroundJob } from '../../platform/concurrency/background-job.js';
import { Settings } from '../../platform/config/settings.js';
import { MAX_VOCABULARY } from '../corpus/corpus.js';
import { isFunctionWord } from '../languages/lexicon.js';
import { Embedder } from './embedder.service.js';
import { WordVectorsRepository } from './word-vectors.repository.js';
import { definitionOf } from './wordnet.js';

/** In these frames the model takes a word for what it shows: "python" for a snake, not a language. */
const FRAMES = {
  plain: (text: string): string => `a picture of ${text}`,
  defined: (word: string): string => `a picture of ${word}, ${definitionOf(word) ?? ''}`,
};
/**
 * Unrelated texts in one frame are much alike. What these everyday words have in common is taken
 * out of every vector, so that unrelated ones score near 0. A change needs another `VERSION`.
 */
const EVERYDAY = `table river teacher yellow running window music bread engine quiet winter paper
  horse market wooden corner bright letter garden falling shoe mountain metal style soft city
  round evening holding glass detail old`.split(/\s+/);
const VERSION = 2;
/** A vector is kept in whole bytes. Hardly any of its parts is over a quarter of its length. */
const SCALE = 400;

const INTERVAL_MS = 15_000;
const TEXTS_PER_STEP = 250;
const MAX_TEXTS = 1000;

const hasMeaning = (word: string): boolean => /^\p{L}{3,24}$/u.test(word) && !isFunctionWord(word);

/** From 1 for the same meaning down to about 0 for none in common. */
export function closeness(one: Int8Array, other: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += (one[at] ?? 0) * (other[at] ?? 0);
  return sum / SCALE ** 2;
}

/** The vectors of words and phrases. Those of the library's words are made in the background, and stored. */
@Injectable()
export class Vectors extends BackgroundJob {
  private readonly words = new LRUCache<string, Int8Array>({ max: MAX_VOCABULARY });
  private readonly texts = new LRUCache<string, Int8Array>({ max: MAX_TEXTS });
  private readonly model: string;
  private readonly centres: { plain?: Float32Array; defined?: Float32Array } = {};
  private lastKey?: string;

  constructor(
    private readonly embedder: Embedder,
    private readonly stored: WordVectorsRepository,
    settings: Settings,
  ) {
    super(INTERVAL_MS, "The words' vectors could not be stored");
    this.model = `${settings.model ?? ''} ${VERSION}`;
  }

  /** The vectors of words that the library has. Of those that have none yet, it makes so many. */
  async ofWords(words: readonly string[], allowance: number): Promise<(Int8Array | undefined)[]> {
    const cached = words.map((word) => this.words.get(word));
    const missing = words.filter((word, at) => !cached[at] && hasMeaning(word));
    for (const some of chunks(missing, TEXTS_PER_STEP)) {
      for (const [word, vector] of await this.stored.find(this.model, some))
        this.words.set(word, vector);
    }
    await this.store(missing.filter((word) => !this.words.has(word)).slice(0, allowance));
    return missing.length > 0 ? words.map((word) => this.words.get(word)) : cached;
  }

  async ofText(text: string): Promise<Int8Array | undefined> {
    const vector = this.texts.has(text) ? undefined : await this.embed(text, 'plain');
    if (vector) this.texts.set(text, inBytes(vector));
    return this.texts.get(text);
  }

  protected async work(): Promise<void> {
    // The first round is at the start, which is not to be slowed down.
    if (this.lastKey === undefined) {
      this.lastKey = '0';
      return;
    }
    while (!this.isStopped && (await this.embedder.status()).state === 'ready') {
      const words = await this.stored.wordsAfter(
        this.model,
        this.lastKey,
        MAX_VOCABULARY,
        TEXTS_PER_STEP,
      );
      if (words.length === 0) return;
      await this.store(
        words.flatMap(({ word, isMade }) => (!isMade && hasMeaning(word) ? word : [])),
      );
      this.lastKey = words.at(-1)?.key ?? this.lastKey;
    }
  }

  private async store(words: string[]): Promise<void> {
    for (const some of chunks(words, TEXTS_PER_STEP)) {
      const made = await this.make(some);
      for (const [word, vector] of made) this.words.set(word, vector);
      // A full disk must not fail the search that made them.
      await this.stored.save(this.model, made).catch((error: unknown) => {
        this.warn(error);
      });
    }
  }

  /** The model is too small to know what an orca or a loom is, so half of a word's vector is its definition's. */
  private async make(words: string[]): Promise<Map<string, Int8Array>> {
    const made = new Map<string, Int8Array>();
    for (const word of words) {
      const plain = await this.embed(word, 'plain');
      const defined = definitionOf(word) ? await this.embed(word, 'defined') : plain;
      if (plain && defined) made.set(word, inBytes(meanOf([plain, defined])));
    }
    return made;
  }

  private async embed(text: string, frame: keyof typeof FRAMES): Promise<Float32Array | undefined> {
    if (!this.centres[frame]) {
      const everyday = await this.embedder.embed(EVERYDAY.map(FRAMES[frame]));
      this.centres[frame] = everyday && meanOf(everyday);
    }
    const centre = this.centres[frame];
    const [vector] = (await this.embedder.embed([FRAMES[frame](text)])) ?? [];
    return (
      centre &&
      vector &&
      ofLength(
        1,
        vector.map((value, at) => value - (centre[at] ?? 0)),
      )
    );
  }
}

const meanOf = (vectors: Float32Array[]): Float32Array =>
  Float32Array.from(
    vectors[0] ?? [],
    (_, at) => vectors.reduce((sum, own) => sum + (own[at] ?? 0), 0) / vectors.length,
  );

function ofLength(length: number, vector: Float32Array): Float32Array {
  const scale = length / Math.hypot(...vector);
  return vector.map((value) => value * scale);
}

const inBytes = (vector: Float32Array): Int8Array =>
  Int8Array.from(ofLength(SCALE, vector), (value) =>
    Math.max(-127, Math.min(127, Math.round(value))),
  );
