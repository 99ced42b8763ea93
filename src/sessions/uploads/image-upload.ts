import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseInterceptors,
} from '@nestjs/common';
import type {} from '@fastify/multipart';
import { FileFieldsInterceptor } from '@nestjs/platform-fastify/multipart';
import type { FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { INPUT_ROLES, type InputRole } from '../../generators/provenance.js';
import { LIMITS } from '../../platform/limits.js';

export interface Upload {
  buffer: Buffer;
  originalname?: string;
}

/** A form's files, by field. */
export type Uploads = Partial<Record<'image' | 'sidecars' | InputRole, Upload[]>>;

/** What a recording's form may hold beside its image: its sidecars, and inputs by their role. */
export const COMPANION_FILES = [
  { name: 'sidecars', maxCount: LIMITS.sidecars },
  ...INPUT_ROLES.map((name) => ({ name, maxCount: LIMITS.inputs })),
];

/** Makes a bare image body, and a form with blank fields, look like any other upload. */
@Injectable()
class UniformUpload implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (Buffer.isBuffer(request.body)) {
      const files: Uploads = { image: [{ buffer: request.body }] };
      Object.assign(request, { files, body: {} });
    } else if (request.isMultipart()) {
      // A form has no way to leave a field out but to leave it blank.
      const fields = Object.entries(request.body ?? {});
      request.body = Object.fromEntries(fields.filter(([, value]) => value !== ''));
    } else {
      Object.assign(request, { files: {} });
    }
    return next.handle();
  }
}

/** Lets a route take its `image` as a multipart file or as the whole body, in `@UploadedFiles()`. */
export function AcceptsImageUpload(companions: typeof COMPANION_FILES = []): MethodDecorator {
  const fields = [{ name: 'image', maxCount: 1 }, ...companions];
  const files = fields.reduce((sum, { maxCount }) => sum + maxCount, 0);
  const limits = { fileSize: LIMITS.imageBytes, files, fields: 20 };
  return UseInterceptors(
    FileFieldsInterceptor(fields, { limits, defParamCharset: 'utf8' }),
    UniformUpload,
  );
}
