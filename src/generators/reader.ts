import type { JsonObject } from '../platform/text/json.js';
import type { Metadata } from './metadata.js';
import type { NamedInput, Operation } from './provenance.js';

/** What a reader found, before it is made safe to store. */
export interface ReaderResult {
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
