import type { FastifyRequest } from 'fastify';
import { invalid, PentimentoError } from '../../errors/pentimento.error.js';
import { formatBytes, LIMITS } from '../../limits.js';
import { ARCHIVE_TYPE, API, SESSION_ROUTE, MCP_PATH } from '../api-path.js';

/** The limit on routes that take no image. A body of up to this size never has to queue. */
export const SMALL_BODY_BYTES = 1024 * 1024;
/** The most that a JSON body or a form may hold beside its image. */
export const FIELD_BYTES = 2 * SMALL_BODY_BYTES;

const JSON_TYPE = /^application\/json\s*(;|$)/i;
export const IMAGE_TYPE = /^(image\/|application\/octet-stream)/i;
const FORM_TYPE = /^multipart\/form-data/i;

const IMAGE_ROUTES = [
  `${SESSION_ROUTE}/iterations`,
  `${SESSION_ROUTE}/iterations/:index/image`,
  `${API}/search/image`,
  MCP_PATH,
];

export interface BodyLimit {
  bytes: number;
  /** How many times its own size a body takes up while it is handled. */
  copies: number;
}

const SMALL: BodyLimit = { bytes: SMALL_BODY_BYTES, copies: 1 };
const JSON_WITH_IMAGE: BodyLimit = { bytes: LIMITS.messageBytes, copies: 4 };
const FORM_WITH_IMAGE: BodyLimit = { bytes: LIMITS.imageBytes + FIELD_BYTES, copies: 2 };
const BARE_IMAGE: BodyLimit = { bytes: LIMITS.imageBytes, copies: 1 };

/** For a body that is read whole. Any other is streamed by its route, or never read at all. */
export function bodyLimitOf(request: FastifyRequest): BodyLimit | undefined {
  const type = request.headers['content-type'] ?? '';
  const takesImage = IMAGE_ROUTES.includes(request.routeOptions.url ?? '');
  if (JSON_TYPE.test(type)) return takesImage ? JSON_WITH_IMAGE : SMALL;
  if (IMAGE_TYPE.test(type)) return takesImage ? BARE_IMAGE : SMALL;
  return takesImage && FORM_TYPE.test(type) ? FORM_WITH_IMAGE : undefined;
}

/** Under any other type an archive would be refused for its size, or with advice to send JSON. */
export function checkArchiveType({ method, routeOptions, headers }: FastifyRequest): void {
  if (method !== 'POST' || routeOptions.url !== `${API}/archive`) return;
  if (headers['content-type']?.toLowerCase().startsWith(ARCHIVE_TYPE)) return;
  throw invalid(`Send the archive as the body, with 'Content-Type: ${ARCHIVE_TYPE}'.`);
}

export function tooLarge(limit = BARE_IMAGE): PentimentoError {
  return new PentimentoError(
    'TOO_LARGE',
    limit === SMALL
      ? `The request is too large; this route takes a body of up to ${formatBytes(SMALL.bytes)}.`
      : `The request is too large; an image may have up to ${formatBytes(LIMITS.imageBytes)}.`,
  );
}
