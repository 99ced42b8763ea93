import type { JsonValue } from '../../platform/text/json.js';
import { foldKey, omitFields } from '../json-fields.js';
import { SIDECAR } from '../metadata.js';
import { NEGATIVE_LABEL, parseSettingValue, splitBlocks } from '../parse-infotext.js';
import { readInfotext, type Reader } from '../reader.js';

const LABEL = /^[ \t]*(\p{L}[\p{L}\w -]{0,40}):/u;
const KINDS = [
  ['prompt', /^(?:positive|(?:positive)?prompt):/],
  ['negative', /^negative(?:prompt)?:/],
  ['setting', /^(?:seed|steps|cfg(?:scale)?|guidancescale|width|height):[\d.]+$|^sampler:/],
] as const;

/** A sidecar with `Prompt:`, `Seed:` and the like on lines of their own, as Easy Diffusion's. */
export const readLabelledLines: Reader = (metadata) => {
  const text = metadata.text(SIDECAR);
  // Text with several settings on one line is AUTOMATIC1111's, and is left to its reader.
  const shared = omitFields(metadata.infotext?.fields ?? {}, /^(?:steps|negativeprompt)$/);
  if (text === undefined || Object.keys(shared).length > 0) return undefined;
  const lines = text.split('\n').map(parseLine);
  const isLabelled = lines.some(({ kind }) => kind === 'prompt');
  if (!isLabelled && !lines.some(({ kind }) => kind === 'setting')) return undefined;

  const blocks = { prompt: [] as string[], negative: [] as string[] };
  const fields = new Map<string, JsonValue>();
  let within: Line['kind'] = isLabelled ? 'setting' : 'prompt';
  for (const { line, kind, label, value } of lines) {
    within = kind ?? within;
    // An unknown label such as "Style:" is part of the prompt if it follows one, and otherwise a
    // setting.
    if (within === 'prompt' || within === 'negative') blocks[within].push(kind ? value : line);
    else if (label !== undefined) fields.set(label, parseSettingValue(label, value));
    else if (value !== '') blocks.prompt.push(line);
  }
  return readInfotext(
    null,
    { prompt: blocks.prompt.join('\n'), fields: Object.fromEntries(fields) },
    blocks.negative.length > 0 ? { negativePrompt: blocks.negative.join('\n') } : {},
  );
};

interface Line {
  line: string;
  label?: string;
  value: string;
  kind?: (typeof KINDS)[number][0];
}

function parseLine(line: string): Line {
  const [head = '', label] = LABEL.exec(line) ?? [];
  const folded = label === undefined ? '' : foldKey(line);
  const kind = KINDS.find(([, pattern]) => pattern.test(folded))?.[0];
  return { line, label, value: line.slice(head.length).trim(), kind };
}

/** A text file that is the prompt itself, perhaps with a `Negative prompt:` line. */
export const readPlainText: Reader = (metadata) => {
  const text = metadata.text(SIDECAR);
  if (text === undefined) return undefined;
  const labelled = text.replace(NEGATIVE_LABEL, 'Negative prompt:');
  return readInfotext(null, splitBlocks(labelled, { hasTemplates: false }));
};
