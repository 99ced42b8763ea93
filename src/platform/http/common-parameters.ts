import type { OpenAPIObject } from '@nestjs/swagger';
import { LIMITS } from '../limits.js';
import { NAMESPACE } from '../namespaces/namespace.js';
import { API } from './api-path.js';

const PARAMETERS = {
  namespace: {
    name: 'Pentimento-Namespace',
    in: 'header',
    description:
      "For applications: whose library is meant. Without it, the key's own or `default`.",
    schema: { type: 'string', pattern: NAMESPACE.pattern.source },
  },
  signFor: {
    name: 'signFor',
    in: 'query',
    description: 'Signs each `imageUrl`, so that it opens with no key for this many seconds.',
    schema: { type: 'integer', minimum: 1, maximum: LIMITS.signedSeconds },
  },
} as const;

/** Documents the two parameters that interceptors read, on each route where they do something. */
export function withCommonParameters(document: OpenAPIObject): OpenAPIObject {
  const schemas = document.components?.schemas ?? {};
  const hasImageUrl = (schema: unknown, seen = new Set<string>()): boolean => {
    const text = JSON.stringify(schema);
    const names = [...text.matchAll(/"#\/components\/schemas\/(\w+)"/g)].map(
      ([, name = '']) => name,
    );
    return (
      text.includes('"imageUrl":') ||
      names.some((name) => !seen.has(name) && hasImageUrl(schemas[name], seen.add(name)))
    );
  };

  for (const [path, { get, post, put, patch, delete: remove }] of Object.entries(document.paths)) {
    for (const operation of path.startsWith(API) ? [get, post, put, patch, remove] : []) {
      if (!operation) continue;
      const signFor = hasImageUrl(operation.responses) ? [PARAMETERS.signFor] : [];
      operation.parameters = [...(operation.parameters ?? []), ...signFor, PARAMETERS.namespace];
    }
  }
  return document;
}
