import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import tar from 'tar-stream';
import { eventually } from './command.js';

export const TAR = { 'content-type': 'application/x-tar' };

/** No image is removed during an export, which ends a moment after its last byte has arrived. */
export function exportsEnded(service) {
  const leases = () => service.query('SELECT FROM image_holds WHERE hashes IS NULL');
  return eventually(async () => (await leases()).length === 0);
}

/** `[{name, bytes}]`; any other property of an entry goes into its tar header. */
export function pack(entries) {
  const archive = tar.pack();
  for (const { bytes = '', ...header } of entries) archive.entry(header, bytes);
  archive.finalize();
  return buffer(archive);
}

export async function unpack(bytes) {
  const extract = tar.extract();
  extract.end(bytes);
  const entries = [];
  for await (const file of extract)
    entries.push({ name: file.header.name, bytes: await buffer(file) });
  return entries;
}

/** Packs the entries with an `end.json` that fits them, by the documented rule. */
export function sealed(entries, missingImages = []) {
  const body = entries.filter(({ name }) => name !== 'end.json');
  const hash = createHash('sha256');
  for (const { name, bytes } of body) if (!name.startsWith('images/')) hash.update(bytes);
  const end = { checksum: hash.digest('hex'), missingImages };
  return pack([...body, { name: 'end.json', bytes: JSON.stringify(end) }]);
}

/** The entries of an archive of one long session, in which only the first iteration has `image`. */
export function longSession(id, iterationCount, image) {
  const time = '2026-01-02T03:04:05.678Z';
  const session = {
    id,
    name: id,
    iterationCount,
    currentIndex: 0,
    createdAt: time,
    updatedAt: time,
  };
  const line = (index) =>
    JSON.stringify({
      index,
      erased: false,
      prompt: `a harbour at dawn, fishing boats, study ${index % 977}, oil on canvas`,
      dimensions: { width: 64, height: 48 },
      parameters: { seed: index, steps: 20 },
      timestamp: time,
      parentIndex: index === 0 ? null : index - 1,
      labels: [],
      source: null,
      imageHash: index === 0 ? image.facts.hash : null,
      image: index === 0 ? image.facts : null,
    });
  const entries = [
    { name: 'pentimento.json', bytes: '{"format":"pentimento-archive","version":1}' },
    { name: 'sessions/0/session.json', bytes: JSON.stringify(session) },
  ];
  for (let from = 0; from < iterationCount; from += 100) {
    const lines = Array.from({ length: Math.min(100, iterationCount - from) }, (_, n) =>
      line(from + n),
    );
    entries.push({ name: `sessions/0/iterations-${from}.jsonl`, bytes: lines.join('\n') });
  }
  return [...entries, { name: `images/${image.facts.hash}.png`, bytes: image.bytes }];
}

export function pngEntry(bytes, width = 64, height = 48) {
  const hash = createHash('sha256').update(bytes).digest('hex');
  return { bytes, facts: { hash, mimeType: 'image/png', byteLength: bytes.length, width, height } };
}
