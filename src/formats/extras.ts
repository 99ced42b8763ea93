import type { Metadata } from './metadata.js';
import { parseSettings } from './parse-infotext.js';
import type { Reading } from './reader.js';

const UPSCALED = /^(?:[^\n]*, )?Postprocess upscale/;

/**
 * The Extras tab of AUTOMATIC1111 and its forks keeps the text of the picture that it upscales, and
 * adds its own settings beside it. In a JPEG, those stand alone.
 */
export function withExtras(reading: Reading | undefined, metadata: Metadata): Reading | undefined {
  const alone = metadata.infotext ? [] : metadata.comments;
  const texts = [metadata.text('postprocessing'), metadata.text('extras'), ...alone];
  const extras = texts.find((text) => text !== undefined && UPSCALED.test(text.slice(0, 1024)));
  if (extras === undefined) return reading;
  return {
    generator: 'automatic1111',
    prompt: '',
    ...reading,
    parameters: { ...reading?.parameters, ...parseSettings(extras.trim()) },
    operation: 'upscale',
    // Those that the kept text names went into the earlier picture.
    inputs: [],
  };
}
