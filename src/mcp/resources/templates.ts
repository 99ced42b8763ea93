import type { ResourceTemplate } from '@modelcontextprotocol/sdk/types.js';

export const sessionUri = (sessionId: string): string => `pentimento://sessions/${sessionId}`;

export const iterationUri = (sessionId: string, index: number | string): string =>
  `${sessionUri(sessionId)}/iterations/${index}`;

const ITERATION = iterationUri('{sessionId}', '{index}');

export const TEMPLATES = {
  session: {
    uriTemplate: sessionUri('{sessionId}'),
    name: 'session',
    title: 'Session',
    description: 'A session and what each of its iterations changed, newest first.',
    mimeType: 'application/json',
  },
  iteration: {
    uriTemplate: ITERATION,
    name: 'iteration',
    title: 'Iteration',
    description: "An iteration's prompt, settings and labels.",
    mimeType: 'application/json',
  },
  preview: {
    uriTemplate: `${ITERATION}/preview`,
    name: 'preview',
    title: 'Preview of an image',
    description: "An iteration's picture, small enough for a chat.",
    mimeType: 'image/jpeg',
  },
  image: {
    uriTemplate: `${ITERATION}/image`,
    name: 'image',
    title: 'Original image',
    description: "An iteration's picture, byte for byte. Most are too large for a chat.",
  },
} satisfies Record<string, ResourceTemplate>;
