import { isSidecarName } from '../../../src/library/files/file-names.js';
import type { Split } from '../../../src/library/importing/plan/splits.js';
import type { PlannedSession } from '../../../src/library/importing/preview/import-preview.dto.js';
import { API } from '../../../src/platform/http/api-path.js';
import { LIMITS } from '../../../src/platform/limits.js';
import { callApi, withQuery } from '../api/request.js';
import { cutIntoRequests, type Item } from './plan.js';
import { findGone, formOf, type Upload } from './send-upload.js';

const PREVIEWS = `${API}/import-previews`;
/** With two sidecars each, that is within what the service takes at once. */
const REQUEST = { files: 3000, bytes: Infinity };
const SAMPLES = 8;

async function readablePictures(items: Item[]): Promise<Item[]> {
  const gone = await Promise.all(items.map(findGone));
  return items.filter(({ name }, at) => !gone[at] && !isSidecarName(name));
}

/** The ids of the sessions that an earlier import put these files in, judged by a few of them. */
export async function findHolders(items: Item[], signal: AbortSignal): Promise<string[]> {
  const step = Math.ceil(items.length / SAMPLES);
  const samples = await readablePictures(items.filter((_, at) => at % step === 0));
  if (samples.length === 0) return [];
  return callApi(`${PREVIEWS}/holders`, { method: 'POST', body: formOf(samples), signal });
}

/** Asks the service which session each picture belongs in. */
export async function splitItems(
  items: Item[],
  { split, folder }: { split: Split; folder: string },
  signal: AbortSignal,
): Promise<Upload[]> {
  const query = { split, folder: folder.slice(0, LIMITS.nameCharacters) };
  const goesByName = split === 'folder' || split === 'prefix';
  const parts = new Map<string, Upload>();
  for (const some of cutIntoRequests(await readablePictures(items), REQUEST)) {
    const body = formOf(some, goesByName ? () => new Blob() : undefined);
    const path = withQuery(`${PREVIEWS}/split`, query);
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
