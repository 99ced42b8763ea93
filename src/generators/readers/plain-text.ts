import { readInfotext } from '../infotext.js';
import { SIDECAR } from '../metadata.js';
import { splitBlocks } from '../parse-infotext.js';
import type { Reader } from '../reader.js';

const NEGATIVE = /^[ \t]*negative[ _]prompt:/im;

/** A text file that is the prompt itself, perhaps with a `Negative prompt:` line. */
export const readPlainText: Reader = (metadata) => {
  const text = metadata.text(SIDECAR);
  if (text === undefined) return undefined;
  const labelled = text.replace(NEGATIVE, 'Negative prompt:');
  return readInfotext(null, splitBlocks(labelled, { hasTemplates: false }));
};
