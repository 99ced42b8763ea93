// Importing this registers the hook that ends what these functions start, after each test.
import { afterEach } from '@jest/globals';
import { newLibrary } from './library.js';
import { spawnService, startService } from './service.js';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** Clean-ups run in reverse order, so that a service stops before its library is removed. */
export function afterThisTest(cleanUp) {
  cleanUps.push(cleanUp);
}

export async function aLibrary(options) {
  const library = await newLibrary(options);
  afterThisTest(() => library.remove());
  return library;
}

export async function aService(options) {
  const service = await startService(options);
  afterThisTest(() => service.stop());
  return service;
}

export async function aSpawnedService(options) {
  const service = await spawnService(options);
  afterThisTest(() => service.stop());
  return service;
}
