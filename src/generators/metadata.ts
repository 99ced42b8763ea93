import type { JsonObject } from '../platform/text/json.js';
import { foldKey, listOf, objectOf, jsonOf } from './json-fields.js';
import { parseInfotext, type Infotext } from './parse-infotext.js';

/** A PNG keyword, EXIF tag or XMP property, with its text. */
export type TextEntry = readonly [name: string, text: string];

/** The name under which a sidecar's whole text is entered. */
export const SIDECAR = 'sidecar';

/** Free-text fields that many generators write, so a reader must recognise its own by content. */
const COMMENTS = [
  'parameters',
  'usercomment',
  'comment',
  'imagedescription',
  'description',
  SIDECAR,
];

/** The text of one file, whatever container held it. */
export class Metadata {
  private readonly texts = new Map<string, string>();
  private readonly parsed = new Map<string, JsonObject | undefined>();
  readonly comments: string[];
  readonly jsonComments: JsonObject[];
  readonly infotext: Infotext | undefined;

  /** `chunks` are those of the entries that a PNG holds, with their names as written. */
  constructor(
    entries: readonly TextEntry[],
    readonly chunks: readonly TextEntry[] = [],
    /** The image's name, with as many of its folders as are known. */
    readonly path?: string,
  ) {
    for (const [name, text] of entries) {
      if (text.trim() !== '' && !this.texts.has(foldKey(name))) this.texts.set(foldKey(name), text);
    }
    this.comments = COMMENTS.flatMap((name) => this.text(name) ?? []);
    this.jsonComments = this.comments.map(soleObject).filter((json) => json !== undefined);
    this.infotext = this.comments.map(parseInfotext).find((infotext) => infotext !== undefined);
  }

  /** `name` is matched whatever its case, spaces, `_` and `-`. */
  text(name: string): string | undefined {
    return this.texts.get(foldKey(name));
  }

  json(name: string): JsonObject | undefined {
    if (!this.parsed.has(name)) this.parsed.set(name, objectOf(this.text(name)));
    return this.parsed.get(name);
  }

  entries(): TextEntry[] {
    return [...this.texts];
  }

  /** The texts outside the shared comments, such as an application's own chunk or property. */
  ownTexts(): string[] {
    return this.entries().flatMap(([name, text]) => (COMMENTS.includes(name) ? [] : text));
  }

  /** The first JSON object that fits: the entry with this name, or else one of the comments. */
  findJson(fits: (json: JsonObject) => boolean, name?: string): JsonObject | undefined {
    const named = name === undefined ? undefined : this.json(name);
    return named && fits(named) ? named : this.jsonComments.find(fits);
  }
}

/** A JSON object, or the only object in a list, which is how batch tools describe one image. */
function soleObject(text: string): JsonObject | undefined {
  if (!/^\s*\[\s*\{/.test(text)) return objectOf(text);
  const list = listOf(jsonOf(text));
  return list.length === 1 ? objectOf(list[0]) : undefined;
}
