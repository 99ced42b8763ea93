import { applyDecorators } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    allowsReadKeys?: boolean;
  }
}

/** Lets read-only keys call a route that is not a GET. If it can write, it must check `canWrite`. */
export function ReadAccess(): MethodDecorator {
  return applyDecorators(RouteConfig({ allowsReadKeys: true }));
}
