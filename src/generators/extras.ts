import type { Metadata } from './metadata.js';
import { parseSettingsLine } from './parse-infotext.js';
import type { ReaderResult } from './reader.js';

const UPSCALED = /^(?:[^\n]*, )?Postprocess upscale/;

/**
 * The Extras tab of AUTOMATIC1111 and its forks keeps the text of the picture that it upscales, and
 * adds its own settings beside it. In a JPEG, those stand alone.
 */
export function withExtras(
  reading: ReaderResult | undefined,
  metadata: Metadata,
): ReaderResult | undefined {
  const alone = metadata.infotext ? [] : metadata.comments;
  const texts = [metadata.text('postprocessing'), metadata.text('extras'), ...alone];
  const extras = texts.find((text) => text !== undefined && UPSCALED.test(text.slice(0, 1024)));
  if (extras === undefined) return reading;
  return {
    generator: 'automatic1111',
    prompt: '',
    ...reading,
    parameters: { ...reading?.parameters, ...parseSettingsLine(extras.trim()) },
    operation: 'upscale',
    // Any inputs named in the kept text belong to the picture that was upscaled.
    inputs: [],
  };
}
