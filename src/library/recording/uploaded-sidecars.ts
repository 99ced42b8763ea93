import { TEXT_BYTES } from '../../generators/containers/embedded-text.js';
import type { Sidecar } from '../../generators/read-generation.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { formatBytes } from '../../platform/limits.js';
import type { Upload } from '../../sessions/uploads/image-upload.js';
import { storableName } from '../files/file-names.js';

export function uploadedSidecars(uploads: Upload[]): Sidecar[] {
  const sidecars = uploads.map(({ originalname = '', buffer }) => ({
    name: storableName(originalname),
    bytes: buffer,
  }));
  if (sidecars.some(({ bytes }) => bytes.length > TEXT_BYTES)) {
    throw new PentimentoError('TOO_LARGE', `A sidecar may have up to ${formatBytes(TEXT_BYTES)}.`);
  }
  if (new Set(sidecars.map(({ name }) => name)).size < sidecars.length) {
    throw invalid('Two sidecars have the same name.');
  }
  return sidecars;
}
