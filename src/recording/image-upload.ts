import {
  applyDecorators,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseInterceptors,
} from '@nestjs/common';
import type {} from '@fastify/multipart';
import { FileInterceptor } from '@nestjs/platform-fastify/multipart';
import type { FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { LIMITS } from '../common/limits.js';

export interface Upload {
  buffer: Buffer;
  originalname?: string;
}

/** Makes a bare image body, and a form with blank fields, look like any other upload. */
@Injectable()
class UniformUpload implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (Buffer.isBuffer(request.body)) {
      Object.assign(request, { file: { buffer: request.body } satisfies Upload, body: {} });
    } else if (request.isMultipart()) {
      // A form has no way to leave a field out but to leave it blank.
      const fields = Object.entries(request.body ?? {});
      request.body = Object.fromEntries(fields.filter(([, value]) => value !== ''));
    }
    return next.handle();
  }
}

/** Lets a route take its `image` as a multipart file or as the whole body, in `@UploadedFile()`. */
export function AcceptsImageUpload(): MethodDecorator {
  const limits = { fileSize: LIMITS.imageBytes, files: 1, fields: 20 };
  return applyDecorators(
    UseInterceptors(FileInterceptor('image', { limits, defParamCharset: 'utf8' }), UniformUpload),
  );
}
