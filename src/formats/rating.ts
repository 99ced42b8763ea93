/** XMP writes a simple property as an attribute or as an element; `xap` is its old prefix. */
const RATING = /^[\s<]x[am]p:Rating(?:\s*=\s*["']|>)\s*(-1|[0-5])(?:\.\d+)?\s*["'<]/;
const NAME = Buffer.from('p:Rating');
const MAX_CANDIDATES = 16;

/**
 * The XMP rating in an image or an `.xmp` file: -1 (rejected), 0 (none) or 1 to 5. Every file is
 * asked for one, so it is looked up in the bytes and the XML is not parsed.
 */
export function xmpRating(file: Buffer): number | undefined {
  let at = 0;
  for (let tried = 0; tried < MAX_CANDIDATES; tried++) {
    at = file.indexOf(NAME, at + 3);
    if (at === -1) break;
    const rating = RATING.exec(file.toString('latin1', at - 3, at + 64))?.[1];
    if (rating !== undefined) return Number(rating);
  }
  return undefined;
}
