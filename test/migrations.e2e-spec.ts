import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { askDatabase } from './support/ask-database.js';
import { newLibrary } from './support/library.js';

let library;
beforeAll(async () => (library = await newLibrary()));
afterAll(() => library.remove());

it('has migrations that build just the schema that the entities describe', async () => {
  expect(await askDatabase(library, 'drift')).toEqual([]);
});
