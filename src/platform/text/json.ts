export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;

export interface JsonObject {
  [key: string]: JsonValue;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether a double is too large to tell neighbouring integers apart, and so may be a rounding. */
export function isUnsafeNumber(value: number): boolean {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/**
 * `JSON.parse`, except that a number beyond 2^53 (a 64-bit seed) becomes a string of its text.
 * `allowNonFinite` does the same for the bare `NaN` and `Infinity` that Python writes.
 */
export function parseJson(text: string, { allowNonFinite = false } = {}): JsonValue {
  const tokens = /"|NaN|-?Infinity|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
  let quoted = '';
  let copied = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') {
      tokens.lastIndex = endOfString(text, tokens.lastIndex);
    } else if (/[NI]/.test(token) ? allowNonFinite : isUnsafeNumber(Number(token))) {
      quoted += `${text.slice(copied, match.index)}"${token}"`;
      copied = tokens.lastIndex;
    }
  }
  return JSON.parse(quoted + text.slice(copied)) as JsonValue;
}

/** Undefined for text that is not JSON. */
export function tryParseJson(text: string, { allowNonFinite = false } = {}): JsonValue | undefined {
  try {
    return parseJson(text, { allowNonFinite });
  } catch {
    return undefined;
  }
}

/** By `indexOf`, as a regular expression overflows the stack on an image in base64. */
function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
