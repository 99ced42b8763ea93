import type { JsonValue } from '../../platform/text/json.js';
import { asText, omitFields } from '../json-fields.js';
import type { NamedInput } from '../provenance.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';

const JOB_ID = /Job ID: [\da-f]{8}-[\da-f-]{27}/i;
const FLAG = /(?:^|\s)--(?=[a-z])/i;
/** Discord puts an address in angle brackets, and a weight may follow it. */
const ADDRESS = /^<?(https?:\/\/[^\s>]+?)>?(?:::[\d.]*)?$/i;

export const readMidjourney: Reader = ({ comments, infotext }) => {
  const description = comments.find((comment) => JOB_ID.test(comment));
  if (description === undefined || infotext) return undefined;
  const [text = '', ...flags] = description.slice(0, description.search(JOB_ID)).split(FLAG);
  // Image prompts stand before the words; a later address is text to be drawn.
  const [pictures = ''] = /^\s*(?:<?https?:\/\/\S+\s*){0,100}/i.exec(text) ?? [];
  const { no, ...fields } = Object.fromEntries(flags.flatMap(parseFlag));
  const model = ['niji', 'v', 'version'].find((name) => name in fields);
  return {
    generator: 'midjourney',
    prompt: text.slice(pictures.length),
    parameters: nameSettings(omitFields(fields, /^(?:niji|v|version)$/), {
      negativePrompt: no,
      model: model && `${model} ${asText(fields[model])}`,
    }),
    inputs: [pictures, ...flags].flatMap((part) => part.split(/\s+/)).flatMap(referenceAt),
  };
};

/** A flag such as `--sref` takes pictures, which are inputs, or style codes, which are its value. */
function parseFlag(flag: string): [string, JsonValue][] {
  const [name = '', ...words] = flag.trim().split(/\s+/);
  const value = words.filter((word) => !ADDRESS.test(word)).join(' ');
  if (value === '') return words.length > 0 ? [] : [[name, true]];
  return [[name, name !== 'no' && /^\d{1,15}(?:\.\d+)?$/.test(value) ? Number(value) : value]];
}

function referenceAt(word: string): NamedInput[] {
  // Midjourney's own pictures are all named like `0_1.png`, so the job's folder joins the name.
  const fileName = ADDRESS.exec(word)?.[1]?.replace(/\/(?=\d_\d[\w.]{0,20}(?:\?|$))/, '_');
  return fileName ? [{ role: 'reference', fileName, imageHash: null }] : [];
}
