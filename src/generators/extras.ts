import type { Metadata } from './metadata.js';
import { parseSettingsLine } from './parse-infotext.js';
import type { ReaderResult } from './reader.js';

const UPSCALED = /^(?:[^\n]*, )?Postprocess upscale/;

/**
 * Adds the settings of an upscale in AUTOMATIC1111's Extras tab. A PNG holds them beside the
 * original picture's text, while a JPEG holds nothing else.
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
