import { expect, it } from '@jest/globals';
import { schemaDrift } from './support/ask-database.js';
import { aService } from './support/per-test.js';

it('has migrations that build just the schema that the entities describe', async () => {
  expect(await schemaDrift(await aService())).toEqual([]);
});
