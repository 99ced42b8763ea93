import type { JsonObject } from '../../platform/text/json.js';
import { baseName } from '../base-name.js';
import { listOf, numberOf, omitFields, textOf } from '../json-fields.js';
import { lora } from '../loras.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';

const READ_OR_PER_FILE =
  /^(?:(?:enhanced)?prompt|activatedloras|lorasmultipliers|modelfilename|samplesolver|creation\w+|clientid)$/;
/** After an enhancer, the typed prompt is kept on a marked line above the one that was used. */
const TYPED_LINE = /^#!PROMPT!:(.*)\n/gm;

export const readWanGp: Reader = (metadata) => {
  const json = metadata.findJson(
    (fields) => 'activated_loras' in fields || /^Wan(?:2\.1)?GP/.test(textOf(fields.type) ?? ''),
  );
  if (!json) return undefined;
  const text = textOf(json.prompt) ?? '';
  const typed = [...text.matchAll(TYPED_LINE)].map(([, line = '']) => line.trim());
  const multipliers = multipliersOf(json);
  const seconds = numberOf(json.creation_timestamp) ?? 0;
  const fields = omitFields(json, READ_OR_PER_FILE);
  // A weight that changes between phases or steps, as in `1;0` or `0.9,0.5`, is more than a number.
  if (multipliers.some((one) => /[;,]/.test(one))) fields.lora_schedules = multipliers.join(' ');
  return {
    generator: 'wangp',
    prompt: typed.length > 0 ? typed.join('\n') : text,
    revisedPrompt: typed.length > 0 ? text.replace(TYPED_LINE, '') : textOf(json.enhanced_prompt),
    parameters: nameSettings(fields, {
      // Models and LoRAs are named by the address that they are downloaded from.
      model: baseName(textOf(json.model_filename) ?? '') || json.model_type,
      sampler: json.sample_solver,
      loras: listOf(json.activated_loras).map((name, position) =>
        lora(baseName(textOf(name) ?? ''), strongest(multipliers[position] ?? '1')),
      ),
    }),
    timestamp: seconds > 0 && seconds < 2 ** 32 ? new Date(seconds * 1000) : undefined,
  };
};

/**
 * The LoRAs' weights, separated by white space or `|`. A line that starts with `#` is a comment.
 */
function multipliersOf({ loras_multipliers: given }: JsonObject): string[] {
  const text =
    textOf(given) ??
    listOf(given)
      .map((one) => textOf(one) ?? JSON.stringify(one))
      .join(' ');
  return text.replace(/^#.*/gm, '').match(/[^\s|]+/g) ?? [];
}

function strongest(multiplier: string): number {
  return multiplier
    .split(/[;,]/)
    .map(Number)
    .reduce((most, weight) => (Math.abs(weight) > Math.abs(most) ? weight : most));
}
