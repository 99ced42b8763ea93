import { mkdir, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pngWith } from '../src/generators/generator-file.fixture.js';

export const DAY = Date.UTC(2024, 2, 14, 12);

/** A PNG as AUTOMATIC1111 writes it. */
export const generated = (prompt, seed = 1, texts = {}) =>
  pngWith({
    parameters: `${prompt}\nSteps: 20, Sampler: Euler, CFG scale: 7, Seed: ${seed}`,
    ...texts,
  });

/** A PNG with no generation metadata, different for each mark. */
export const bare = (mark) => pngWith({ Mark: String(mark) });

/** Writes `{name: content}` or `{name: [content, seconds after DAY]}` under a folder. */
export async function writeFiles(folder, files) {
  for (const [name, entry] of Object.entries(files)) {
    const [content, seconds = 0] = Array.isArray(entry) ? entry : [entry];
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    await utimes(path, DAY / 1000 + seconds, DAY / 1000 + seconds);
  }
  return folder;
}

/** Uploads `[name, content, seconds after DAY]` rows. */
export function uploadFiles(service, sessionId, rows, query = '') {
  const data = new FormData();
  for (const [name, content, seconds] of rows) {
    data.append('files', new Blob([content]), name);
    if (seconds !== undefined) data.append('lastModified', String(DAY + seconds * 1000));
  }
  return service.post(`/sessions/${sessionId}/imports${query}`, data);
}

/** Each file's status in a report, by its name. */
export const outcomes = ({ files }) =>
  Object.fromEntries(files.map(({ name, status }) => [basename(name), status]));

export async function iterationsOf(service, sessionId) {
  const { data } = await service.get(`/sessions/${sessionId}/iterations`, { limit: 200 });
  return data?.items ?? [];
}

export const promptsOf = async (service, sessionId) =>
  (await iterationsOf(service, sessionId)).map(({ prompt }) => prompt);
