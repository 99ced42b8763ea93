import { Field, Rule, type FieldOptions } from './fields.js';

/** A kind of item in a list: its schema, its test, and what several are called in an error. */
export interface ItemKind {
  schema: { type: string; pattern?: string };
  fits: (item: unknown) => boolean;
  words: string;
}

export function ListField(
  { schema, fits, words }: ItemKind,
  options: FieldOptions & { maxItems: number },
): PropertyDecorator {
  const { maxItems } = options;
  return Field(
    { type: 'array', items: schema, ...options },
    Rule('isList', (value) =>
      Array.isArray(value) && value.length <= maxItems && value.every(fits)
        ? undefined
        : `must be a list of at most ${maxItems.toLocaleString('en')} ${words}`,
    ),
  );
}

export function textsMatching(pattern: RegExp, words: string): ItemKind {
  const fits = (item: unknown): boolean => typeof item === 'string' && pattern.test(item);
  return { schema: { type: 'string', pattern: pattern.source }, fits, words };
}
