import { decodeText, withLineFeeds } from '../platform/files/text-file.js';
import { formatBytes } from '../platform/limits.js';
import { TEXT_BYTES } from './containers/embedded-text.js';

/** The alphabets that UTF-8 writes in two bytes a letter. */
const SCRIPTS = ['Latin', 'Greek', 'Cyrillic', 'Armenian', 'Hebrew', 'Arabic', 'Syriac', 'Thaana'];
const ALPHABETS = SCRIPTS.map((script) => new RegExp(`\\p{Script=${script}}`, 'u'));
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** A sidecar's text. A warning says why there is none, or that its encoding was guessed. */
export function sidecarText(bytes: Buffer, warnings: Set<string>): string | undefined {
  if (bytes.length > TEXT_BYTES) {
    warnings.add(`A sidecar over ${formatBytes(TEXT_BYTES)} was not read.`);
    return undefined;
  }
  const { text, encoding, isUnicode, isSure } = decodeText(bytes);
  if (encoding === 'UTF-8' && !BYTE_ORDER_MARK.equals(bytes.subarray(0, 3)) && isMojibake(text)) {
    warnings.add(
      'The sidecar was not read: it seems to be in GBK, though its bytes are valid UTF-8 too. Save it as UTF-8 with a byte order mark.',
    );
    return undefined;
  }
  if (!isSure) {
    warnings.add(
      `The sidecar was not read: it is not in UTF-8, and its encoding cannot be told for sure (perhaps ${encoding}). Save it as UTF-8 and import it again.`,
    );
    return undefined;
  }
  if (!isUnicode) {
    warnings.add(
      `The sidecar is not in UTF-8 and was read as ${encoding}. If its letters look wrong, save it as UTF-8.`,
    );
  }
  return withLineFeeds(text);
}

/**
 * A few Chinese characters in GBK can happen to be valid UTF-8, which no detector questions. They
 * then read as words that change alphabet from letter to letter, as no language does.
 */
function isMojibake(text: string): boolean {
  const words = text.slice(0, 4096).match(/\P{ASCII}{2,}/gu) ?? [];
  const changesAlphabet = (word: string): boolean =>
    !/[\u0800-\uffff]/.test(word) &&
    ALPHABETS.filter((alphabet) => alphabet.test(word)).length > word.length / 2;
  return words.length > 0 && words.every(changesAlphabet);
}
