// Swagger's decorators give a body one schema, and these bodies have one for each content type.
import type { Type } from '@nestjs/common';
import { type ApiOperationOptions, generateSchema, getSchemaPath } from '@nestjs/swagger';
import { TextField } from '../../platform/input/fields.js';

const FILE = { type: 'string', format: 'binary' };
/** Without the empty example, Swagger UI sends the word "string" as a file. */
export const FILES = { type: 'array', items: FILE, example: [] };
const ONE_PIXEL_GIF = 'R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==';

export class AttachImageBody {
  @TextField({
    optional: true,
    description: 'A PNG, JPEG, WebP, AVIF or GIF file, as base64 or a data URL.',
  })
  image?: string;
}

export function imageBodyOf(
  dto: Type,
  example: object,
  files: object = {},
): ApiOperationOptions['requestBody'] {
  const { properties = {} } = generateSchema(dto).schema;
  // Blank, or Swagger UI would fill the form with invented values in place of the file's own.
  const blankFields = Object.entries(properties).map(([name, field]) => {
    const description = 'description' in field ? field.description : undefined;
    return [name, { type: 'string', description, example: '' }] as const;
  });
  return {
    required: true,
    content: {
      'application/json': { schema: { $ref: getSchemaPath(dto) }, example },
      'multipart/form-data': {
        schema: {
          type: 'object',
          properties: { ...Object.fromEntries(blankFields), image: FILE, ...files },
        },
      },
      'application/octet-stream': { schema: FILE },
    },
  };
}

export const ATTACH_IMAGE_BODY = imageBodyOf(AttachImageBody, { image: ONE_PIXEL_GIF });
