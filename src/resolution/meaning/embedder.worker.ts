import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Onnx from 'onnxruntime-common';
import { TOKENIZER, WEIGHTS } from './model-files.js';

interface Tokenizer {
  encode(text: string): { ids: number[] };
}

// The types that these two packages name are missing, or do not resolve under Node's rules.
const require = createRequire(import.meta.url);
const onnx = require('onnxruntime-node') as typeof Onnx;
const tokenizers = require('@huggingface/tokenizers') as {
  Tokenizer: new (vocabulary: object, options: object) => Tokenizer;
};

/** Sentence models are trained on texts of up to about this length. */
const MAX_TOKENS = 128;
const MAX_CHARACTERS = 1000;

export interface EmbeddingJob {
  folder: string;
  texts: string[];
}

interface Model {
  folder: string;
  tokenizer: Tokenizer;
  session: Onnx.InferenceSession;
}

let loaded: Model | undefined;

export default async function embed({ folder, texts }: EmbeddingJob): Promise<Float32Array[]> {
  if (loaded?.folder !== folder) loaded = await load(folder);
  const vectors = [];
  // One at a time: in a batch, a quantized model's vector for a text depends on the other texts.
  for (const text of texts) vectors.push(await embedText(loaded, text));
  return vectors;
}

async function load(folder: string): Promise<Model> {
  const weights = WEIGHTS.map((file) => join(folder, file)).find((path) => existsSync(path));
  if (!weights) throw new Error(`${folder} has no ${WEIGHTS.join(' or ')}`);
  const [vocabulary = {}, options = {}] = TOKENIZER.map(
    (file) => JSON.parse(readFileSync(join(folder, file), 'utf8')) as object,
  );
  return {
    folder,
    tokenizer: new tokenizers.Tokenizer(vocabulary, options),
    session: await onnx.InferenceSession.create(weights, { intraOpNumThreads: 1 }),
  };
}

async function embedText({ tokenizer, session }: Model, text: string): Promise<Float32Array> {
  const ids = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids.slice(0, MAX_TOKENS);
  const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const feeds = session.inputNames.map((name) => {
    const values = BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt);
    return [name, new onnx.Tensor('int64', values, [1, ids.length])] as const;
  });
  const [output] = Object.values(await session.run(Object.fromEntries(feeds)));
  const states = output?.data as Float32Array;

  // The mean of the tokens' states, scaled to length 1.
  const sum = new Float32Array(output?.dims.at(-1) ?? 0);
  states.forEach((value, at) => (sum[at % sum.length] = (sum[at % sum.length] ?? 0) + value));
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}
