import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { API } from '../../../platform/http/api-path.js';
import type { ImageLookupDto, KnownImageDto } from '../../lookup/image-lookup.dto.js';
import { MAX_LOOKUP_HASHES } from '../../lookup/lookup-limits.js';
import type { PictureKey } from '../../lookup/picture-key.js';
import { retryRateLimited } from './retry-rate-limited.js';

/** The images that the library has or had, by their hashes. A `key` finds one with other tags too. */
export async function lookUpImages(
  service: Connection,
  images: readonly { imageHash: string; key?: PictureKey }[],
): Promise<Map<string, KnownImageDto>> {
  const known = new Map<string, KnownImageDto>();
  for (let at = 0; at < images.length; at += MAX_LOOKUP_HASHES) {
    const some = images.slice(at, at + MAX_LOOKUP_HASHES);
    const files = some.flatMap(({ imageHash, key }) => (key ? { imageHash, ...key } : []));
    const body = {
      imageHashes: some.map(({ imageHash }) => imageHash),
      ...(files.length > 0 && { files }),
    };
    const { items } = await retryRateLimited(() =>
      callApi<ImageLookupDto>(service, 'POST', `${API}/image-lookups`, body),
    );
    for (const item of items) known.set(item.imageHash, item);
  }
  return known;
}
