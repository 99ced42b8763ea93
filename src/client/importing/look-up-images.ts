import { API } from '../../common/http/api-path.js';
import type { ImageLookupDto, KnownImageDto } from '../../recording/lookup/image-lookup.dto.js';
import { MAX_LOOKUP_HASHES } from '../../recording/lookup/lookup-limits.js';
import { callApi } from '../call-api.js';
import type { Connection } from '../connection.js';
import { retryRateLimited } from './retry-rate-limited.js';

/** The images that the library has or had, by their hashes. */
export async function lookUpImages(
  service: Connection,
  hashes: readonly string[],
): Promise<Map<string, KnownImageDto>> {
  const known = new Map<string, KnownImageDto>();
  for (let at = 0; at < hashes.length; at += MAX_LOOKUP_HASHES) {
    const body = { imageHashes: hashes.slice(at, at + MAX_LOOKUP_HASHES) };
    const { items } = await retryRateLimited(() =>
      callApi<ImageLookupDto>(service, 'POST', `${API}/image-lookups`, body),
    );
    for (const item of items) known.set(item.imageHash, item);
  }
  return known;
}
