import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from './pictures.js';

/** All that REST shows of a library of small sessions, as text, so that key order counts too. */
export async function libraryContents(service) {
  const sessions = {};
  for (const session of (await service.get('/sessions')).data.items) {
    const iterations = [];
    for (let index = 0; index < session.iterationCount; index++) {
      const path = `/sessions/${session.id}/iterations/${index}`;
      const [iteration, image] = [await service.get(path), await service.get(`${path}/image`)];
      iterations.push([
        iteration.bytes.toString().replaceAll(service.url, ''),
        sha256(image.bytes),
      ]);
    }
    sessions[session.id] = { ...session, iterations };
  }
  return sessions;
}

/** Every path under a folder, each file with the hash of its bytes. */
export async function folderContents(folder) {
  const contents = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    contents[path] = entry.isFile() ? sha256(await readFile(path)) : 'not a file';
  }
  return contents;
}

export function storedPath({ dataDir }, image) {
  const hash = sha256(image);
  return join(dataDir, 'images', hash.slice(0, 2), hash);
}
