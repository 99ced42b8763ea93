import type { Type } from '@nestjs/common';
import { ValidateNested } from 'class-validator';
import { Field, Rule, type FieldOptions } from './fields.js';

/** A kind of item in a list: its schema, its test, and what several are called in an error. */
export interface ItemKind {
  schema: { type: string; pattern?: string };
  fits: (item: unknown) => boolean;
  words: string;
}

type ListOptions = FieldOptions & { maxItems: number };

export function ListField(
  { schema, fits, words }: ItemKind,
  options: ListOptions,
): PropertyDecorator {
  return Field({ type: 'array', items: schema, ...options }, listRule(options, fits, words));
}

export function NestedListField(type: Type, options: ListOptions): PropertyDecorator {
  const rule = listRule(options, (item) => item instanceof type, 'objects');
  return Field({ type: [type], ...options }, rule, ValidateNested());
}

function listRule(
  { maxItems }: ListOptions,
  fits: ItemKind['fits'],
  words: string,
): PropertyDecorator {
  return Rule('isList', (value) =>
    Array.isArray(value) && value.length <= maxItems && value.every(fits)
      ? undefined
      : `must be a list of at most ${maxItems.toLocaleString('en')} ${words}`,
  );
}

export function textsMatching(pattern: RegExp, words: string): ItemKind {
  const fits = (item: unknown): boolean => typeof item === 'string' && pattern.test(item);
  return { schema: { type: 'string', pattern: pattern.source }, fits, words };
}
