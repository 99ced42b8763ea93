import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { isSidecarName } from '../../../src/library/files/file-names.js';
import type { ImageLookupDto } from '../../../src/library/importing/lookup/image-lookup.dto.js';
import type {
  PlannedSession,
  SortingLookupDto,
} from '../../../src/library/importing/sortings/sortings.dto.js';
import { API } from '../../../src/platform/http/api-path.js';
import { LIMITS } from '../../../src/platform/limits.js';
import { callApi, withQuery } from '../api/request.js';
import type { Sorting } from '../api/types.js';
import { cutIntoRequests, type Item } from './selection.js';
import { findGone, formOf, type Upload } from './send-upload.js';

/** With two sidecars each, that is within what the service takes at once. */
const REQUEST = { files: 3000, bytes: Infinity };
const SAMPLES = 8;

async function readablePictures(items: Item[]): Promise<Item[]> {
  const gone = await Promise.all(items.map(findGone));
  return items.filter(({ name }, at) => !gone[at] && !isSidecarName(name));
}

/** `crypto.subtle` is missing over plain HTTP, as on a studio's network. */
const hashOf = async ({ file }: Item): Promise<string> =>
  bytesToHex(sha256(new Uint8Array(await file.arrayBuffer())));

/** How an earlier import sorted these files, judged by a few of them. */
export async function findSorting(
  items: Item[],
  folder: string | undefined,
  signal: AbortSignal,
): Promise<Sorting | undefined> {
  const pictures = items.filter(({ file }) => file.size <= LIMITS.imageBytes);
  const step = Math.ceil(pictures.length / SAMPLES);
  const samples = await readablePictures(pictures.filter((_, at) => at % step === 0));
  if (!folder || samples.length === 0) return undefined;
  const imageHashes = await Promise.all(samples.map(hashOf));
  const ask = <Data>(path: string, body: object) =>
    callApi<Data>(`${API}/${path}`, { method: 'POST', body: { ...body, imageHashes }, signal });

  const { sorting } = await ask<SortingLookupDto>('sorting-lookups', { folder });
  if (sorting?.split ?? sorting?.session) return sorting;
  const { items: known } = await ask<ImageLookupDto>('image-lookups', {});
  const holders = known.flatMap(({ holders }) => holders.find(({ erased }) => !erased) ?? []);
  const [session, other] = new Set(holders.map(({ sessionId }) => sessionId));
  // This split leaves each known picture where it is.
  return other ? { split: 'auto' } : { session };
}

/** Asks the service which session each picture belongs in. */
export async function splitItems(
  items: Item[],
  { split, session, folder }: Sorting & { folder: string },
  signal: AbortSignal,
): Promise<Upload[]> {
  const query = { split, session, folder: folder.slice(0, LIMITS.nameCharacters) };
  const goesByName = split === 'folder' || split === 'prefix';
  const parts = new Map<string, Upload>();
  for (const some of cutIntoRequests(await readablePictures(items), REQUEST)) {
    const body = formOf(some, goesByName ? () => new Blob() : undefined);
    const path = withQuery(`${API}/import-previews`, query);
    const planned = await callApi<PlannedSession[]>(path, { method: 'POST', body, signal });
    for (const { sessionId: id, sessionName: name = id, positions } of planned) {
      const part = parts.get(id) ?? { to: { id, name }, items: [] };
      part.items.push(...positions.flatMap((position) => some[position] ?? []));
      parts.set(id, part);
    }
  }
  const [first] = parts.values();
  if (!first) throw new Error('None of these files is a picture that can be imported.');
  // What is no picture is sent too, so that the report says what is wrong with it.
  const placed = new Set([...parts.values()].flatMap((part) => part.items));
  first.items = first.items.concat(items.filter((item) => !placed.has(item)));
  return [...parts.values()];
}
