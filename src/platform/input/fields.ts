// Each decorator declares a field once for its validation, its OpenAPI schema and its MCP schema.
import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import {
  IsBoolean,
  IsDefined,
  IsIn,
  IsInt,
  isISO8601,
  IsObject,
  IsOptional,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
  MinLength,
  ValidateBy,
  ValidateNested,
} from 'class-validator';
import { LIMITS } from '../limits.js';

export interface FieldOptions {
  description?: string;
  example?: unknown;
  default?: unknown;
  optional?: boolean;
  /** Null is a value of its own, where it would otherwise mean that the field was left out. */
  nullable?: boolean;
}

/** The rules run in the order given, and the first that fails is the one reported. */
export function Field(
  { optional = false, ...schema }: FieldOptions & ApiPropertyOptions,
  ...rules: (PropertyDecorator | false | undefined)[]
): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...schema, required: !optional } as ApiPropertyOptions),
    optional ? IsOptional() : IsDefined({ message: '$property is required' }),
    ...rules.filter((rule) => typeof rule === 'function'),
  );
}

/** A rule from a function that returns what is wrong with a value, such as "must be even". */
export function Rule(
  name: string,
  faultOf: (value: unknown) => string | undefined,
): PropertyDecorator {
  return ValidateBy({
    name,
    validator: {
      validate: (value) => faultOf(value) === undefined,
      defaultMessage: (failed) => `$property ${faultOf(failed?.value) ?? ''}`,
    },
  });
}

/** Postgres holds neither NUL nor half of a surrogate pair. */
export function textFault(text: unknown): string | undefined {
  if (typeof text !== 'string') return undefined;
  if (text.includes('\0')) return 'must not contain the NUL character';
  return text.isWellFormed() ? undefined : 'must be valid Unicode, but holds a lone surrogate';
}

interface TextOptions extends FieldOptions {
  minLength?: number;
  maxLength?: number;
  /** A pattern, and the end of the sentence "<field> must be …" for a value that breaks it. */
  shape?: { pattern: RegExp; words: string };
}

export function TextField({ shape, ...options }: TextOptions): PropertyDecorator {
  const { minLength, maxLength } = options;
  return Field(
    { type: String, ...options, ...(shape && { pattern: shape.pattern.source }) },
    IsString({ message: '$property must be a string' }),
    minLength !== undefined && MinLength(minLength, { message: '$property must not be empty' }),
    maxLength !== undefined &&
      MaxLength(maxLength, {
        message: `$property must be at most ${maxLength.toLocaleString('en')} characters long`,
      }),
    Rule('isStorable', textFault),
    shape && Matches(shape.pattern, { message: `$property must be ${shape.words}` }),
  );
}

export function IntegerField(
  options: FieldOptions & { minimum?: number; maximum?: number },
): PropertyDecorator {
  const { minimum, maximum } = options;
  return Field(
    { type: 'integer', ...options },
    IsInt({ message: '$property must be a whole number' }),
    minimum !== undefined && Min(minimum, { message: `$property must be at least ${minimum}` }),
    maximum !== undefined && Max(maximum, { message: `$property must be at most ${maximum}` }),
  );
}

/** Some of a session's iterations. */
export function IndicesField(options: FieldOptions): PropertyDecorator {
  const maxItems = LIMITS.selectedIterations;
  return Field(
    { type: 'array', items: { type: 'integer' }, minItems: 1, maxItems, ...options },
    Rule('isIndices', (value) => {
      if (!Array.isArray(value) || value.length === 0 || !value.every(Number.isInteger)) {
        return 'must be a list of one or more whole numbers';
      }
      return value.length > maxItems
        ? `must have at most ${maxItems.toLocaleString('en')} items`
        : undefined;
    }),
  );
}

export function BooleanField(options: FieldOptions): PropertyDecorator {
  return Field(
    { type: Boolean, ...options },
    IsBoolean({ message: '$property must be true or false' }),
  );
}

export function ChoiceField(choices: readonly string[], options: FieldOptions): PropertyDecorator {
  return Field(
    { type: String, enum: [...choices], ...options },
    IsIn(choices, { message: `$property must be one of ${choices.join(', ')}` }),
  );
}

const ZONED_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

const isFourDigitYear = (year: number): boolean => year >= 0 && year <= 9999;

export function TimestampField(options: FieldOptions): PropertyDecorator {
  return Field(
    { type: String, format: 'date-time', ...options },
    Rule('isTimestamp', (value) =>
      typeof value === 'string' &&
      ZONED_TIME.test(value) &&
      isISO8601(value, { strict: true }) &&
      isFourDigitYear(new Date(value).getUTCFullYear())
        ? undefined
        : 'must be an ISO 8601 time with its zone, such as 2026-03-14T09:30:00Z',
    ),
  );
}

export function NestedField(type: Type, options: FieldOptions): PropertyDecorator {
  return Field(
    { type, ...options },
    IsObject({ message: '$property must be an object' }),
    ValidateNested(),
  );
}
