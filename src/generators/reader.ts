import type { JsonObject, JsonValue } from '../platform/text/json.js';
import { textOf } from './json-fields.js';
import type { Metadata } from './metadata.js';
import type { Infotext } from './parse-infotext.js';
import type { NamedInput, Operation } from './provenance.js';
import { nameSettings, type SharedSettings } from './settings.js';

/** What a reader found, before it is made safe to store. */
export interface ReaderResult {
  /** Null when nothing says which program made the image. */
  generator: string | null;
  prompt: string;
  parameters: JsonObject;
  /** If left out, this and `inputs` are inferred from the graph or the settings. */
  operation?: Operation;
  /** What a service or an enhancer made of the prompt. */
  revisedPrompt?: string;
  /** Named as the generator wrote them, folders and all. */
  inputs?: NamedInput[];
  timestamp?: Date;
  warnings?: string[];
}

/** Reads one generator's format, and returns nothing for any other. */
export type Reader = (metadata: Metadata) => ReaderResult | undefined;

export function readInfotext(
  generator: string | null,
  { prompt, fields }: Infotext,
  settings: SharedSettings = {},
): ReaderResult {
  return { generator, prompt, parameters: nameSettings(fields, settings, prompt) };
}

/** Joins a base prompt and the prompts of its characters or regions, each on its own line. */
export function promptLines(
  base: JsonValue | undefined,
  parts: (JsonValue | undefined)[],
): string | undefined {
  const lines = [base, ...parts].map((part) => textOf(part)?.trim()).filter(Boolean);
  return lines.length > 0 ? lines.join('\n') : textOf(base);
}
