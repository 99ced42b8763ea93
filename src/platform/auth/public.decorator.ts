import { applyDecorators } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    isPublic?: boolean;
    allowsAnyOrigin?: boolean;
    takesSignature?: boolean;
  }
}

/** Lets a route be called with no key. Every route without this needs one, if any is set. */
export function Public({ allowsAnyOrigin = false } = {}): MethodDecorator {
  return applyDecorators(RouteConfig({ isPublic: true, allowsAnyOrigin }));
}

/** Lets any site call a route with a `signature` in place of a key. The route must check it. */
export function TakesSignature(): MethodDecorator {
  return applyDecorators(RouteConfig({ takesSignature: true }));
}
