import type { JsonValue } from '../../common/json.js';
import { omitFields } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';

const JOB_ID = /Job ID: [\da-f]{8}-[\da-f-]{27}/i;
const FLAG = /(?:^|\s)--(?=[a-z])/i;

export const readMidjourney: Reader = ({ comments, infotext }) => {
  const description = comments.find((comment) => JOB_ID.test(comment));
  if (description === undefined || infotext) return undefined;
  const [prompt = '', ...flags] = description.slice(0, description.search(JOB_ID)).split(FLAG);
  const { no, ...fields } = Object.fromEntries(flags.map(parseFlag));
  const model = ['niji', 'v', 'version'].find((name) => name in fields);
  return {
    generator: 'midjourney',
    prompt,
    parameters: nameSettings(omitFields(fields, /^(?:niji|v|version)$/), {
      negativePrompt: no,
      model: model && `${model} ${versionOf(fields[model])}`,
    }),
  };
};

function parseFlag(flag: string): [string, JsonValue] {
  const [name = '', ...words] = flag.trim().split(/\s+/);
  const value = words.join(' ');
  if (value === '') return [name, true];
  return [name, name !== 'no' && /^\d{1,15}(?:\.\d+)?$/.test(value) ? Number(value) : value];
}

function versionOf(value: JsonValue | undefined): string {
  return typeof value === 'number' || typeof value === 'string' ? String(value) : '';
}
