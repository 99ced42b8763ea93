// What is typed rather than said: `steps:>30`, `-fog`, `model:flux OR model:sdxl`, a file's name.
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { settingName } from '../text/names.js';
import {
  FILTER_SYNTAX,
  parameterFilter,
  parseFilter,
  type Filter,
  type FilterName,
} from './filters.js';
import { wordsNaming } from './named-settings.js';
import type { Clock } from './periods.js';
import type { Query } from './query.js';
import type { Setting } from './word.js';
import { readWords } from './words.js';

const TYPED = /(\bOR\s+)?(?<!\S)(-?)(\p{L}[\p{L}\p{N}_.-]*):(?:"([^"]*)"|(\S*[^\s,]))/gu;
const LACKED = /(?<!\S)-(?:"([^"]+)"|(\p{L}[\p{L}\p{N}\p{M}]*))(?![^\s,])/gu;
const FILE_NAME = /(?<!\S)\S*[\p{L}\p{N}]_*\.(?:png|jpe?g|webp|avif|gif)\b/giu;
const MODEL_EXTENSION = /\.(?:safetensors|ckpt|gguf)\b/gi;

export interface Typed extends Pick<Query, 'text' | 'sessionId' | 'fault'> {
  filters: Filter[];
  /** The words that a picture must not have. */
  lacked: string[];
  /** The text without any of this. */
  rest: string;
}

export function splitTyped(input: string, clock: Clock, settings: readonly Setting[]): Typed {
  const found: Typed = { text: input, rest: input, filters: [], lacked: [] };
  for (const [typed, or, minus, key = '', inQuotes, unquoted = ''] of input.matchAll(TYPED)) {
    const [name, value] = [key.toLowerCase(), inQuotes ?? unquoted];
    if (name === 'session') {
      Object.assign(found, { sessionId: value, text: found.text.replace(typed, '').trim() });
      found.rest = found.rest.replace(typed, ' ');
      continue;
    }
    // A label may be a position too.
    if (name === 'label' && !minus && !/\bOR\b/.test(input)) continue;
    try {
      const filter = filterOf(key, value, clock, settings);
      if (!filter) continue;
      const own = { ...filter, negated: minus === '-' };
      const other = or && found.filters.pop();
      found.filters.push(other ? { kind: 'any', groups: [[other], [own]] } : own);
    } catch (error) {
      if (!(error instanceof PentimentoError)) throw error;
      found.fault ??= error;
    }
    found.rest = found.rest.replace(typed, ' ');
  }
  for (const value of found.rest.match(FILE_NAME) ?? [])
    found.filters.push({ kind: 'name', field: 'file', value });
  const rest = found.rest.replace(FILE_NAME, ' ').replace(MODEL_EXTENSION, '');
  const lacked = Array.from(rest.matchAll(LACKED), ([, inQuotes, word = '']) => inQuotes ?? word);
  return { ...found, lacked, rest: rest.replace(LACKED, ' ') };
}

/** Undefined for a name that no iteration has, as a prompt may hold `fog:1.2`. */
function filterOf(
  key: string,
  value: string,
  clock: Clock,
  settings: readonly Setting[],
): Filter | undefined {
  const name = key.toLowerCase();
  if (Object.hasOwn(FILTER_SYNTAX, name)) return parseFilter(name as FilterName, value, clock);
  const own = `.${settingName(key)}` as const;
  const field =
    name.startsWith('metadata.') || settings.some((setting) => setting.field === own)
      ? own
      : settings.find((setting) => wordsNaming(setting.field, readWords(key).words))?.field;
  return field && parameterFilter(field, value, clock);
}
