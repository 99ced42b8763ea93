import type { JsonObject } from '../platform/text/json.js';
import { c2paActions } from './containers/c2pa.js';
import { nameOf, objectOf, omitUndefined, textOf } from './json-fields.js';
import type { Metadata } from './metadata.js';

/** IPTC's source types for what a model made, wholly or in part. */
const MADE_BY_MODEL = /trainedAlgorithmicMedia$/i;

/** The model that a file's Content Credentials or IPTC fields name, as hosted services write them. */
export function declaredModel(image: Buffer, metadata: Metadata | undefined): JsonObject {
  const agent = c2paActions(image).findLast(
    ({ digitalSourceType, softwareAgent }) =>
      MADE_BY_MODEL.test(textOf(digitalSourceType) ?? '') && nameOf(softwareAgent) !== undefined,
  )?.softwareAgent;
  const model = nameOf(agent ?? metadata?.text('aisystemused'));
  const modelVersion = agent
    ? textOf(objectOf(agent)?.version)
    : metadata?.text('aisystemversionused');
  return model === undefined ? {} : omitUndefined({ model, modelVersion });
}
