import { readInfotext } from '../infotext.js';
import { SIDECAR } from '../metadata.js';
import { NEGATIVE_LABEL, splitBlocks } from '../parse-infotext.js';
import type { Reader } from '../reader.js';

/** A text file that is the prompt itself, perhaps with a `Negative prompt:` line. */
export const readPlainText: Reader = (metadata) => {
  const text = metadata.text(SIDECAR);
  if (text === undefined) return undefined;
  const labelled = text.replace(NEGATIVE_LABEL, 'Negative prompt:');
  return readInfotext(null, splitBlocks(labelled, { hasTemplates: false }));
};
