import type { JsonObject } from '../common/json.js';
import type { Metadata } from './metadata.js';

/** What a reader found, before it is made safe to store. */
export interface Reading {
  generator: string | null;
  prompt: string;
  parameters: JsonObject;
  timestamp?: Date;
  warnings?: string[];
}

/** Reads one generator's format, and returns nothing for any other. */
export type Reader = (metadata: Metadata) => Reading | undefined;
