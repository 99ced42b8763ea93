import { applyDecorators, HttpCode, HttpStatus, type Type } from '@nestjs/common';
import {
  ApiExtraModels,
  ApiProperty,
  ApiPropertyOptional,
  ApiResponse,
  getSchemaPath,
} from '@nestjs/swagger';
import { groupBy } from '../collections/group-by.js';
import { ERROR_CODES, type ErrorCode } from '../errors/pentimento.error.js';
import { ERROR_CATALOGUE } from './error-catalogue.js';
import type { ErrorReply } from './reply.js';

class ErrorReplyDto implements ErrorReply {
  @ApiProperty({ enum: ['error'] })
  status!: 'error';

  @ApiProperty({ description: 'What was wrong, and what would work.' })
  error!: string;

  @ApiProperty({ enum: ERROR_CODES })
  code!: ErrorCode;

  @ApiPropertyOptional({ type: 'object', additionalProperties: true })
  details?: Record<string, unknown>;
}

const ON_EVERY_ROUTE: ErrorCode[] = [
  'VALIDATION_FAILED',
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'RATE_LIMITED',
  'INTERNAL',
  'UNAVAILABLE',
];

/** Sets a route's status and documents its `data` inside the success envelope. */
export function ApiSuccess(
  data: Type,
  description: string,
  status: HttpStatus = HttpStatus.OK,
): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiExtraModels(data),
    ApiResponse({
      status,
      description,
      schema: {
        type: 'object',
        required: ['status', 'data'],
        properties: {
          status: { type: 'string', enum: ['success'] },
          data: { $ref: getSchemaPath(data) },
        },
      },
    }),
  );
}

/** Documents a route that answers with a picture in one of these formats. */
export function ApiPicture(description: string, mimeTypes: readonly string[]): MethodDecorator {
  const binary = { schema: { type: 'string', format: 'binary' } };
  const content = Object.fromEntries(mimeTypes.map((mimeType) => [mimeType, binary]));
  return applyDecorators(
    ApiResponse({ status: HttpStatus.OK, description, content }),
    ApiResponse({ status: HttpStatus.NOT_MODIFIED, description: '`If-None-Match` is current.' }),
  );
}

/** Documents a route's own errors, along with those that any route can give. */
export function ApiErrors(...own: ErrorCode[]): MethodDecorator {
  const codes = ERROR_CODES.filter((code) => own.includes(code) || ON_EVERY_ROUTE.includes(code));
  const byStatus = groupBy(codes, (code) => ERROR_CATALOGUE[code].status);
  const responses = [...byStatus].map(([status, ofStatus]) => {
    const examples = ofStatus.map((code) => {
      const value = { status: 'error', error: ERROR_CATALOGUE[code].example, code };
      return [code, { summary: code, value }] as const;
    });
    return ApiResponse({
      status,
      description: ofStatus.join(', '),
      type: ErrorReplyDto,
      examples: Object.fromEntries(examples),
    });
  });
  return applyDecorators(...responses);
}
