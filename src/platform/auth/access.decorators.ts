import { RouteConfig } from '@nestjs/platform-fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    isPublic?: boolean;
    allowsAnyOrigin?: boolean;
    takesSignature?: boolean;
    allowsReadKeys?: boolean;
  }
}

/** Lets a route be called with no key. Every route without this needs one, if any is set. */
export function Public({ allowsAnyOrigin = false } = {}): MethodDecorator {
  return RouteConfig({ isPublic: true, allowsAnyOrigin });
}

/** Lets any site call a route with a `signature` in place of a key. The route must check it. */
export function TakesSignature(): MethodDecorator {
  return RouteConfig({ takesSignature: true });
}

/** Lets read-only keys call a route that is not a GET. If it can write, it must check `canWrite`. */
export function ReadAccess(): MethodDecorator {
  return RouteConfig({ allowsReadKeys: true });
}
