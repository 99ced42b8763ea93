import type { ToolAnnotations, Tool as ToolDefinition } from '@modelcontextprotocol/sdk/types.js';
import type { Type } from '@nestjs/common';
import { generateSchema } from '@nestjs/swagger';
import { LIMITS } from '../platform/limits.js';
import type { ToolSpec } from './tool.js';

/** The parts of an OpenAPI schema that have to be translated. */
interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  nullable?: boolean;
}

// Every conversation pays for the tool list in tokens, so it says only what a model needs.
const INPUT_KEYWORDS = ['type', 'description', 'enum', 'default', 'maximum', 'required'];
const OUTPUT_KEYWORDS = ['type'];
/** Fields of an iteration that are left out of the schemas, which several tools would repeat. */
const UNDESCRIBED_OUTPUTS = [
  'parentBy',
  'operation',
  'revisedPrompt',
  'inputs',
  'rating',
  'note',
  'metadata',
];
const OMITTED_VALUES: unknown[] = ['Session identifier.', '0-based index.', LIMITS.imagePixels];

const ANNOTATIONS: Record<ToolSpec<object>['effect'], ToolAnnotations> = {
  reads: { readOnlyHint: true },
  exports: { readOnlyHint: false, destructiveHint: false },
  adds: { readOnlyHint: false, destructiveHint: false },
  overwrites: { readOnlyHint: false, destructiveHint: true },
};

/** A tool's entry in `tools/list`, from the same DTOs that validate it and document its route. */
export function definitionOf(spec: ToolSpec<object>): ToolDefinition {
  const { name, title, description, effect, input, output, appUri } = spec;
  return {
    name,
    title,
    description,
    inputSchema: { ...jsonSchemaOf(input, INPUT_KEYWORDS), type: 'object' },
    ...(output && {
      outputSchema: {
        type: 'object',
        properties: {
          status: { type: 'string' },
          data: jsonSchemaOf(output, OUTPUT_KEYWORDS, UNDESCRIBED_OUTPUTS),
        },
        required: ['status', 'data'],
      },
    }),
    annotations: {
      ...ANNOTATIONS[effect],
      ...(spec.isIdempotent && { idempotentHint: true }),
      openWorldHint: spec.downloads ?? false,
    },
    ...(appUri && { _meta: { ui: { resourceUri: appUri } } }),
  };
}

/** Plain JSON Schema, with no `$ref` and no list of types, both of which some hosts refuse. */
function jsonSchemaOf(dto: Type, keywords: string[], omitted: string[] = []): Schema {
  const { schema, schemas } = generateSchema(dto);

  function translate({ $ref, allOf, ...own }: Schema): Schema {
    const base = $ref ? (schemas[$ref.replace(/.*\//, '')] as Schema) : allOf?.[0];
    if (base) return translate({ ...base, ...own });

    const { items, properties, nullable, oneOf, anyOf = oneOf } = own;
    const translated: Schema = {
      ...Object.fromEntries(
        Object.entries(own).filter(
          ([key, value]) => keywords.includes(key) && !OMITTED_VALUES.includes(value),
        ),
      ),
      ...(items && { items: translate(items) }),
      ...(anyOf && { anyOf: anyOf.map(translate) }),
      ...(properties && {
        properties: Object.fromEntries(
          Object.entries(properties)
            .filter(([key]) => !omitted.includes(key))
            .map(([key, property]) => [key, translate(property)]),
        ),
      }),
    };
    return nullable ? { anyOf: [translated, { type: 'null' }] } : translated;
  }
  return translate(schema as Schema);
}
