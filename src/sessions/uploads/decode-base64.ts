import { invalid } from '../../platform/errors/pentimento.error.js';

const DATA_URL_HEAD = /^\s*data:[^,]{0,200};base64,/i;

/** Reads base64 or a data URL. Node's own decoder skips what it does not understand. */
export function decodeBase64(text: string): Buffer {
  const digits = text
    .replace(DATA_URL_HEAD, '')
    .replace(/\s+/g, '')
    .replace(/={1,2}$/, '');
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw invalid(
      "image must be the file's bytes in base64, or a data URL such as data:image/png;base64,iVBO….",
    );
  }
  return Buffer.from(digits, 'base64');
}
