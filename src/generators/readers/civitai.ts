import type { JsonObject } from '../../platform/text/json.js';
import { readInfotext, type Reader, type ReaderResult } from '../reader.js';
import { objectOf, objectsOf, omitFields, textOf } from '../json-fields.js';
import { resourceLoras, resourceType } from '../loras.js';
import type { Infotext } from '../parse-infotext.js';
import { nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';
import { readComfyUi } from './comfyui.js';

export const readCivitai: Reader = (metadata) => {
  const { infotext } = metadata;
  if (infotext && isFromSite(infotext.fields)) return readSiteInfotext(infotext);

  // Jobs that ran on ComfyUI carry the graph, with the user's request as one more key in it.
  const graph = metadata.text('prompt')?.includes('"extraMetadata"')
    ? metadata.json('prompt')
    : metadata.findJson((json) => 'extraMetadata' in json);
  const request = objectOf(graph?.extraMetadata);
  if (!request) return undefined;
  const executed = readComfyUi(metadata);
  const prompt = textOf(request.prompt);
  return {
    generator: 'civitai',
    prompt: prompt ?? executed?.prompt ?? '',
    parameters: { ...executed?.parameters, ...nameSettings(omitFields(request, /^prompt$/)) },
    warnings: prompt === undefined ? executed?.warnings : [],
  };
};

/** Other programs list `Civitai resources` too, but unlike the site they also write a `Version`. */
function isFromSite(fields: JsonObject): boolean {
  return 'Civitai metadata' in fields || ('Civitai resources' in fields && !('Version' in fields));
}

function readSiteInfotext(infotext: Infotext): ReaderResult {
  const resources = objectsOf(infotext.fields['Civitai resources']);
  const checkpoint = resources.find((resource) => resourceType(resource) === 'checkpoint');
  const reading = readInfotext('civitai', infotext, {
    model: infotext.fields.Model ?? checkpoint?.modelName,
    loras: resourceLoras(resources),
  });
  return { ...reading, timestamp: parseTimestamp(infotext.fields['Created Date']) };
}
