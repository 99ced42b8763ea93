const MAX_CANDIDATES = 16;

/**
 * The XMP rating in an image or an `.xmp` file: -1 (rejected), 0 (none) or 1 to 5. Lightroom and
 * digiKam keep a reject flag beside the stars, and it counts for more than they do.
 */
export function xmpRating(file: Buffer): number | undefined {
  if (xmpNumber(file, 'xmpDM:pick') === -1 || xmpNumber(file, 'digiKam:PickLabel') === 1) return -1;
  // `xap` is the old prefix.
  return xmpNumber(file, 'xmp:Rating') ?? xmpNumber(file, 'xap:Rating');
}

/**
 * A property from -1 to 5, written as an attribute or as an element. Every file is asked for one,
 * so it is looked up in the bytes and the XML is not parsed.
 */
function xmpNumber(file: Buffer, name: string): number | undefined {
  let at = 0;
  for (let tried = 0; tried < MAX_CANDIDATES; tried++) {
    at = file.indexOf(name, at + 1);
    if (at === -1) break;
    const around = file.toString('latin1', at - 1, at + 64).replace(name, '');
    const value = /^[\s<](?:\s*=\s*["']|>)\s*(-1|[0-5])(?:\.\d+)?\s*["'<]/.exec(around)?.[1];
    if (value !== undefined) return Number(value);
  }
  return undefined;
}
