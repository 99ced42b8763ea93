import { isJsonObject, type JsonObject, type JsonValue } from '../text/json.js';

/** Stands for a secret or an embedded file, so that a change to one can still be told. */
export const HIDDEN = '(hidden)';

// Names are matched in lower case, without separators or a number at the end.
const SECRET_NAME =
  /^token$|(?:(?:api|access|secret|private)keys?|(?:access|auth|api|bearer|bot|hf)token|authorization|pass(?:word|wd|phrase)|^pwd?|secret|credentials?|cookies?|headers|webhook(?:url)?)$/;
/** These words also name harmless settings, such as a key light or `max_tokens`, so the value decides. */
const AMBIGUOUS_WORD = /(?:key|token|auth|pwd?|secret|credential)s?$/;
/** Beside one of these, `pass` is a password and not a round of sampling. */
const ACCOUNT_NAME = /user|login|e?mail/i;
/** Names that say nothing of the value, as in a ComfyUI node that only holds text. */
const BLANK_NAME = /^(?:value|string|text|)$/;

/** Settings that hold a model's name, which can look as random as a key. */
const MODEL_NAME = /name|model|module|lora|checkpoint|refiner|vae|upscaler|hash/;

/** Keys that can be recognised by their shape alone. */
const KNOWN_SHAPES = new RegExp(
  [
    // A service's prefix and a long code, unless they are the name of a file.
    /(?<![\w-])(?:sk|xox[a-z])-(?=[\w-]{0,40}[A-Za-z\d]{12})[\w-]+(?![\w-]|\.[a-z])/,
    /(?<![\w-])(?:sk|hf|r8|gsk|xai|key|gh[opsu])[-_](?:live_)?[A-Za-z\d]{20,}(?![\w-]|\.[a-z])/,
    /(?<![\w-])(?:A[KS]IA[A-Z\d]{16}|(?:AIza|github_pat_)[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/,
    // An id, a colon and the key, as fal and Telegram write theirs.
    /(?<![\w-])(?:[\da-f-]{36}:[\da-f]{32}|(?:bot)?\d{8,12}:[\w-]{35})/,
    /(?<![\w-])[\da-f]{32}\.[A-Za-z\d]{16}(?![\w-])/,
    /(?<=\bBearer )[\w.~+/=-]{16,}/,
    /(?<=:\/\/)[^\s/:@]{1,100}:[^\s/@]{6,200}(?=@)/,
    /(?<=\/webhooks?\/|\/\/hooks\.[\w.]{1,30}\/)[\w/-]{16,}/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/** Any other service's prefix and code, unless they are part of a path, a file's name or a LoRA tag. */
const PREFIXED = /(?<![\w:/\\.-])[A-Za-z]\w{1,15}?[-_]([\w-]{32,256})(?![\w-]|\.[a-z])/g;
/** `"api_key": "…"` in JSON text, `token = …` in a script, `--key …` in a command, or a header. */
const ASSIGNMENT =
  /(?<![\w-])([\w-]{2,40})(?=(\\?["']? ?[:=] ?\\?["']?(?:(?:Basic|Bearer|Token|Key) )?| )([^\s"'\\,;()]{1,4096}))/g;

/** The text with each key in it replaced by `HIDDEN`. */
export function hideSecrets(text: string): string {
  const hidden = text
    .replace(KNOWN_SHAPES, HIDDEN)
    .replace(PREFIXED, (all, code: string) => (isHex(code) || looksRandom(code) ? HIDDEN : all));
  const parts: string[] = [];
  let copied = 0;
  for (const { index, 1: name = '', 2: sign = '', 3: value = '' } of hidden.matchAll(ASSIGNMENT)) {
    if (index < copied || !assignsSecret(name, sign, value)) continue;
    parts.push(hidden.slice(copied, index), name, sign, HIDDEN);
    copied = index + name.length + sign.length + value.length;
  }
  return parts.join('') + hidden.slice(copied);
}

function assignsSecret(name: string, sign: string, value: string): boolean {
  if (sign === ' ') return name.startsWith('-') && isCode(value) && isSecret(name, value);
  // A colon alone also gives a weight, as in (secret:1.2), so there the value must look like a key.
  const isCertain =
    /["'=]/.test(sign) && /^\w/.test(value) && !/^(?:null|true|false|Bearer)/.test(value);
  return (isCertain || isCode(value)) && isSecret(name, value);
}

/** Leaves out the settings that are secrets, at any depth, and hides those within longer texts. */
export function withoutSecrets(settings: JsonObject): JsonObject {
  const hasAccount = Object.keys(settings).some((name) => ACCOUNT_NAME.test(name));
  return Object.fromEntries(
    Object.entries(settings).flatMap(([name, value]) => {
      if (hasAccount && typeof value === 'string' && wordsOf(name).includes('pass')) return [];
      // InvokeAI names a model by a `key` and a `hash`.
      const kept = name === 'key' && 'hash' in settings ? value : withoutSecret(name, value);
      return kept === undefined ? [] : [[hideSecrets(name), kept]];
    }),
  );
}

function withoutSecret(name: string, value: JsonValue): JsonValue | undefined {
  if (isSecret(name, value)) return undefined;
  if (isJsonObject(value)) return withoutSecrets(value);
  if (Array.isArray(value)) {
    return value.map((item) => withoutSecret(name, item)).filter((item) => item !== undefined);
  }
  if (typeof value !== 'string') return value;
  const text = hideSecrets(value);
  return text === HIDDEN ? undefined : text;
}

function isSecret(name: string, value: JsonValue): boolean {
  const letters = name.toLowerCase().replace(/[^\p{L}]/gu, '');
  if (SECRET_NAME.test(letters)) return true;
  if (typeof value !== 'string') return false;
  if (!MODEL_NAME.test(letters) && looksRandom(value.trim())) return true;
  if (BLANK_NAME.test(letters)) return isHex(value.trim());
  const isAmbiguous = wordsOf(name).some((word) => AMBIGUOUS_WORD.test(word));
  return isAmbiguous && value.split('\n').some((line) => isCode(line.trim()));
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

function isHex(text: string): boolean {
  return /^(?=.*[a-f])[\da-f-]{32,}$/i.test(text.slice(0, 200));
}

/** One run of mixed characters. A short one may also be a name, such as `OilPainting2`. */
function isCode(text: string): boolean {
  if (text.length < 16 && /^[a-z_-]+\d{0,4}$/i.test(text)) return false;
  return /^\S{10,}$/.test(text) && /[a-z]/i.test(text) && /\d|\B[A-Z]|[a-z]{20}/.test(text);
}

/**
 * Random text moves between capitals, small letters and digits at about every second character. A
 * name does so once in a word, and a hash has letters of one case.
 */
function looksRandom(text: string): boolean {
  if (!/^[\w+/-]{24,256}={0,2}$/.test(text)) return false;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const separators = count(/[_+/-]/g);
  const switches = count(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) - separators;
  const isOneWord = separators <= (text.length - 20) / 6;
  return isOneWord && count(/[a-z][A-Z]/g) >= 2 && switches > text.length / 3;
}
