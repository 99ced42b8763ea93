import { importBuilt } from './built.js';
import { startService } from './service.js';

/** Tests run without a model unless they pass this. The default one is kept in the user's cache. */
export const WITH_MODEL = { PENTIMENTO_MODEL: '', HF_ENDPOINT: process.env.HF_ENDPOINT ?? '' };

/** An embedder of its own, in this process. */
export async function newEmbedder(env = {}) {
  const { Embedder } = await importBuilt('resolution/meaning/embedder.service.js');
  const { parseSettings } = await importBuilt('platform/config/parse-settings.js');
  return new Embedder(parseSettings({ ...WITH_MODEL, ...env }));
}

/** `startService` with the real model, which the first call on a machine has to fetch. */
export async function startServiceWithModel({ env = {}, library = undefined } = {}) {
  const service = await startService({ env: { ...WITH_MODEL, ...env }, library });
  const { problem } = (await service.post('/model/installation')).data;
  if (problem === null) return service;
  await service.stop();
  throw new Error(`This test needs the model, but ${problem}.`);
}
