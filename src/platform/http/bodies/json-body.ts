import { messageOf } from '../../errors/failure.js';
import { invalid, PentimentoError } from '../../errors/pentimento.error.js';
import { decodeText, WESTERN } from '../../files/text-file.js';
import { formatBytes, LIMITS } from '../../limits.js';
import { FIELD_BYTES } from './body-limit.js';

/** Parses a body in which only images may be large, as millions of values would take gigabytes. */
export function parseJsonBody(body: Buffer, parse: (text: string) => unknown): unknown {
  try {
    // A body is often a saved file, so a byte order mark and UTF-16 are read.
    const { text, isUnicode } = decodeText(body, WESTERN);
    if (!isUnicode) throw new Error('its text is not encoded as UTF-8');
    // Parsing the body without its images proves that the parts left out were only strings.
    if (text.length > FIELD_BYTES) JSON.parse(withoutImages(text));
    return parse(text);
  } catch (error) {
    if (error instanceof PentimentoError) throw error;
    throw invalid(`The body is not JSON: ${messageOf(error)}.`);
  }
}

function withoutImages(text: string): string {
  const opening = /"image"\s{0,64}:\s{0,64}"/g;
  let rest = '';
  let from = 0;
  while (rest.length <= FIELD_BYTES && opening.test(text)) {
    const end = text.indexOf('"', opening.lastIndex);
    // Base64 holds no quote, so this is no image.
    if (end === -1 || text[end - 1] === '\\') break;
    rest += text.slice(from, opening.lastIndex);
    from = opening.lastIndex = end;
  }
  if (rest.length + text.length - from <= FIELD_BYTES) return rest + text.slice(from);
  throw new PentimentoError(
    'TOO_LARGE',
    `Apart from its image, a body may have ${formatBytes(FIELD_BYTES)} of JSON: a prompt of ${LIMITS.promptCharacters.toLocaleString('en')} characters, and ${formatBytes(LIMITS.parametersBytes)} of parameters.`,
  );
}
