import { isDeepStrictEqual } from 'node:util';
import { BRANCH_UNKNOWN } from '../../generators/graph/read-graph.js';
import type { Generation } from '../../generators/read-generation.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import { givenSetting, READ_FIELDS, type ReadField } from '../../sessions/curation/amendment.js';
import type { IterationChanges } from '../../sessions/iterations/iteration-writes.repository.js';
import type { StoredIteration } from '../../sessions/iterations/iteration.js';
import type { FieldChangeDto } from './reread.dto.js';

type Fields = Pick<StoredIteration, ReadField>;

/** What a new reading of its file changes in an iteration. It never changes what was given. */
export function rereadChanges(
  stored: StoredIteration,
  read: Generation,
  overwrite: boolean,
): IterationChanges {
  // The import may have known more than the stored files tell, such as the folder that showed which
  // branch of a workflow saved the picture. A poorer reading must not replace that one.
  const knowsLess = read.prompt === '' || read.warnings.includes(BRANCH_UNKNOWN);
  if (knowsLess && !overwrite && stored.prompt !== '' && stored.given?.includes('prompt') === false)
    return {};
  const fresh: Fields = {
    operation: read.operation,
    revisedPrompt: read.revisedPrompt ?? null,
    inputs: read.inputs,
    ...(stored.given
      ? { prompt: read.prompt, parameters: withGivenSettings(read.parameters, stored) }
      : mergeLegacyFields(stored, read, overwrite)),
  };
  if (Buffer.byteLength(JSON.stringify(fresh.parameters)) > LIMITS.parametersBytes) {
    fresh.parameters = stored.parameters;
  }
  const changed = READ_FIELDS.filter(
    (field) => !stored.given?.includes(field) && !isDeepStrictEqual(stored[field], fresh[field]),
  );
  const { generator } = read;
  const isOtherGenerator = generator !== null && generator !== stored.source?.generator;
  return {
    ...Object.fromEntries(changed.map((field) => [field, fresh[field]])),
    ...(isOtherGenerator && { source: { fileName: null, ...stored.source, generator } }),
  };
}

function withGivenSettings(read: JsonObject, { parameters, given }: StoredIteration): JsonObject {
  const names = new Set(given);
  const kept = Object.entries(parameters).filter(([name]) => names.has(givenSetting(name)));
  return { ...read, ...Object.fromEntries(kept) };
}

/**
 * Version 0.1 stored neither which fields were given nor sidecars. So even `overwrite` never
 * empties a field, whose value may have come from a sidecar that is gone.
 */
function mergeLegacyFields(
  { prompt, parameters }: StoredIteration,
  read: Generation,
  overwrite: boolean,
): Pick<Fields, 'prompt' | 'parameters'> {
  const onlyAdds = Object.entries(parameters).every(([name, value]) =>
    isDeepStrictEqual(read.parameters[name], value),
  );
  const overwritten = read.prompt ? read.parameters : { ...parameters, ...read.parameters };
  const takesSettings = (overwrite || onlyAdds) && Object.keys(read.parameters).length > 0;
  return {
    prompt: overwrite ? read.prompt || prompt : prompt || read.prompt,
    parameters: takesSettings ? overwritten : parameters,
  };
}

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
