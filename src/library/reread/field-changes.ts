import { isDeepStrictEqual } from 'node:util';
import { givenSetting } from '../../sessions/curation/amendment.js';
import type { IterationChanges } from '../../sessions/iterations/iteration-writes.repository.js';
import type { StoredIteration } from '../../sessions/iterations/iteration.js';
import type { FieldChangeDto } from './reread.dto.js';

/** The changes one by one, with each setting by itself. */
export function fieldChanges(stored: StoredIteration, changes: IterationChanges): FieldChangeDto[] {
  const [before, after] = [flatten(stored), flatten({ ...stored, ...changes })];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((field) => ({ field, from: before.get(field) ?? null, to: after.get(field) ?? null }))
    .filter(({ from, to }) => !isDeepStrictEqual(from, to));
}

function flatten({ parameters, source, ...fields }: StoredIteration): Map<string, unknown> {
  return new Map<string, unknown>([
    ...Object.entries(fields),
    ...Object.entries(parameters).map(([name, value]) => [givenSetting(name), value] as const),
    ['source.generator', source?.generator],
  ]);
}
