import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { chunks } from '../../../platform/collections/chunks.js';
import { API } from '../../../platform/http/api-path.js';
import type { RerunLookupDto } from '../../reruns/rerun.dto.js';
import { MAX_LOOKUP_HASHES } from '../lookup/picture-key.js';

/**
 * Sets apart the files that a rerun has recorded, so that a watch does not import them again. While
 * a rerun is under way, ComfyUI's other files are in neither list, and so wait.
 */
export async function withoutRerunResults<File extends { imageHash?: string }>(
  connection: Connection,
  files: File[],
): Promise<{ recorded: File[]; rest: File[] }> {
  const [recorded, waiting] = [new Set<string | undefined>(), new Set<string | undefined>()];
  const hashes = files.flatMap(({ imageHash }) => imageHash ?? []);
  for (const imageHashes of chunks(hashes, MAX_LOOKUP_HASHES)) {
    const body = { imageHashes };
    const reply = await callApi<RerunLookupDto>(connection, 'POST', `${API}/rerun-lookups`, body);
    for (const imageHash of reply.recorded) recorded.add(imageHash);
    if (reply.isUnderWay) for (const imageHash of imageHashes) waiting.add(imageHash);
  }
  return {
    recorded: files.filter(({ imageHash }) => recorded.has(imageHash)),
    rest: files.filter(({ imageHash }) => !recorded.has(imageHash) && !waiting.has(imageHash)),
  };
}
