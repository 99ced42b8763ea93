import { startService } from './service.js';

/** Tests run without a model unless they pass this. The default one is kept in the user's cache. */
export const WITH_MODEL = { PENTIMENTO_MODEL: '', HF_ENDPOINT: process.env.HF_ENDPOINT ?? '' };

export const embedderOf = (service) =>
  service.provider('resolution/meaning/embedder.service.js', 'Embedder');

/** `startService` with the real model, which the first call on a machine has to fetch. */
export async function startServiceWithModel({ env = {}, library = undefined } = {}) {
  const service = await startService({ env: { ...WITH_MODEL, ...env }, library });
  const { problem } = await (await embedderOf(service)).install();
  if (problem === undefined) return service;
  await service.stop();
  throw new Error(`This test needs the model, but ${problem}.`);
}
