import type { JsonObject } from '../../platform/text/json.js';
import { foldKey, numberOf, textOf } from '../json-fields.js';
import type { Metadata } from '../metadata.js';
import { parseSettingsLine } from '../parse-infotext.js';
import type { Operation } from '../provenance.js';
import { readInfotext, type Reader, type ReaderResult } from '../reader.js';

/** Forge and reForge write `f2.0.1v1.10.1-…`; the Classic and Neo forks write their names. */
const FORGE_VERSION = /^(?:f\d|classic|neo)|forge/i;
const UNSIGNED = 'The file does not name its generator; its settings are laid out as by SD.Next.';
const UPSCALED = /^(?:[^\n]*, )?Postprocess upscale/;

/** AUTOMATIC1111, and its forks Forge and SD.Next. */
export const readAutomatic1111: Reader = ({ infotext }) => {
  if (!infotext) return undefined;
  const { fields } = infotext;
  const has = (...names: string[]): boolean => names.some((name) => name in fields);
  const isForge = FORGE_VERSION.test(textOf(fields.Version) ?? '');
  if (!isForge && (fields.App === 'SD.Next' || (has('Operations') && has('Backend', 'Parser')))) {
    return readInfotext('sdnext', infotext);
  }
  // AUTOMATIC1111 and Forge always name the sampler, where SD.Next leaves its default out.
  if (has('Model hash') && !has('Sampler', 'App', 'Version')) {
    return { ...readInfotext('sdnext', infotext), warnings: [UNSIGNED] };
  }
  const reading = readInfotext(isForge ? 'forge' : 'automatic1111', infotext);
  return { ...reading, operation: infotextOperation(fields) };
};

/** AUTOMATIC1111 and its forks do not name the tab that was used, but each adds settings of its own. */
function infotextOperation(fields: JsonObject): Operation | undefined {
  const keys = Object.keys(fields).map(foldKey);
  const has = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  if (has(/^(?:ultimate)?sdupscale|^tileddiffusionupscaler$/)) return 'upscale';
  if (!has(/^denoisingstrength$/) || has(/^hires|^firstpasssize$/)) return undefined;
  // Versions that do not give their number write the mask's blur even where there is no mask.
  const isMasked =
    has(/^(?:inpaintarea|maskedcontent|maskmode)$/) || (has(/^maskblur$/) && has(/^version$/));
  if (isMasked) return 'inpaint';
  // Other programs that write this text give a strength of 1 for text to image.
  return numberOf(fields['Denoising strength']) === 1 ? undefined : 'img2img';
}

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
