import type { JsonValue } from '../platform/text/json.js';
import type { Metadata } from './metadata.js';

const ISO_OR_EXIF =
  /^(\d{4})[-:](\d\d)[-:](\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/;
const RFC_1123 = /^(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d:\d\d (?:GMT|UTC|[+-]\d{4})$/;

/**
 * Generators write local time without a zone. It is read in this process's zone, so that it sorts
 * correctly among modification times. A date alone is ignored, as it is too coarse to order files.
 */
export function parseTimestamp(value: JsonValue | undefined): Date | undefined {
  if (typeof value !== 'string') return undefined;
  const text = value.trim();
  if (!ISO_OR_EXIF.test(text) && !RFC_1123.test(text)) return undefined;
  const date = new Date(text.replace(ISO_OR_EXIF, '$1-$2-$3T$4$5'));
  return date.getTime() > 0 && date.getUTCFullYear() <= 9999 ? date : undefined;
}

/** The creation time in the container's own tags. Tags that editors rewrite are passed over. */
export function containerTimestamp(metadata: Metadata): Date | undefined {
  const original = metadata.text('datetimeoriginal') ?? '';
  return (
    parseTimestamp(metadata.text('creationtime')) ??
    parseTimestamp(original + (metadata.text('offsettimeoriginal') ?? '')) ??
    parseTimestamp(metadata.text('datecreated') ?? metadata.text('createdate'))
  );
}
