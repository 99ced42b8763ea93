import { readFile } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isAbsolute, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { sha256 } from '../../images/sha256.js';
import { DEFAULT_MODEL, type Settings } from '../../platform/config/settings.js';
import { codeOf, messageOf, unlessMissing } from '../../platform/errors/failure.js';
import { writeDurably } from '../../platform/files/durable-file.js';

/** A model's weights, the smallest first, where Hugging Face's exports to ONNX keep them. */
export const WEIGHTS = ['onnx/model_quantized.onnx', 'onnx/model.onnx'];
export const TOKENIZER = ['tokenizer.json', 'tokenizer_config.json'];

const MAX_REDIRECTS = 5;
const SILENCE_MS = 300_000;

/** The files of one revision of a model, each with its SHA-256 if that is known. */
interface Manifest {
  revision: string;
  hashes: Record<string, string | undefined>;
}

const DEFAULT_MANIFEST: Manifest = {
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  hashes: {
    'tokenizer.json': 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    'tokenizer_config.json': '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
    'onnx/model_quantized.onnx': 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
};

/** Gives the folder of a model's files, after fetching those that are missing or damaged. */
export async function fetchModel(
  model: string,
  { cacheDir, modelHub }: Settings,
  signal: AbortSignal,
): Promise<string> {
  if (isAbsolute(model)) return model;
  const folder = join(cacheDir, 'models', model);
  const kept = (file: string) => readFile(join(folder, file)).catch(unlessMissing);

  let manifest = DEFAULT_MANIFEST;
  if (model !== DEFAULT_MODEL) {
    const text = await kept('manifest.json');
    manifest = text
      ? (JSON.parse(text.toString()) as Manifest)
      : manifestOf(await download(`${modelHub}/api/models/${model}/tree/main/onnx`, signal));
    if (!text) await writeDurably(join(folder, 'manifest.json'), JSON.stringify(manifest));
  }

  for (const file of new Set([...TOKENIZER, ...Object.keys(manifest.hashes)])) {
    const hash = manifest.hashes[file];
    const isSound = async (bytes: Buffer) => !hash || hash === (await sha256(bytes));
    const old = await kept(file);
    if (old && (await isSound(old))) continue;

    const url = `${modelHub}/${model}/resolve/${manifest.revision}/${file}`;
    const bytes = await download(url, signal);
    if (!(await isSound(bytes))) throw new Error(`${url} does not have the expected SHA-256`);
    await writeDurably(join(folder, file), bytes);
  }
  return folder;
}

function manifestOf(listing: Buffer): Manifest {
  const files = JSON.parse(listing.toString()) as { path: string; lfs?: { oid: string } }[];
  const [weights] = WEIGHTS.flatMap((wanted) => files.filter(({ path }) => path === wanted));
  if (!weights) throw new Error(`it has no ${WEIGHTS.join(' or ')}`);
  return { revision: 'main', hashes: { [weights.path]: weights.lfs?.oid } };
}

async function download(url: string, signal: AbortSignal): Promise<Buffer> {
  try {
    return await buffer(await open(new URL(url), signal));
  } catch (error) {
    const reason = codeOf(error) === 'ECONNRESET' ? 'the connection broke off' : messageOf(error);
    throw new Error(`${url} could not be fetched (${reason})`, { cause: error });
  }
}

/** Not `fetch`, which cannot connect under Wine because of an option that it sets on its sockets. */
async function open(url: URL, signal: AbortSignal, redirects = 0): Promise<IncomingMessage> {
  const { get } = url.protocol === 'https:' ? https : http;
  const request = get(url, { signal, agent: false, timeout: SILENCE_MS });
  request.on('timeout', () => request.destroy(new Error('it stopped answering')));
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('error', reject);
  });
  if (response.statusCode === 200) return response;
  const { location } = response.resume().headers;
  if (!location || redirects === MAX_REDIRECTS) throw new Error(`HTTP ${response.statusCode ?? 0}`);
  return open(new URL(location, url), signal, redirects + 1);
}
