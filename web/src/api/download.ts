import { request } from './request.js';

const REVOKE_AFTER_MS = 60_000;

/** Saves what is at a path. A plain link could not carry the key. Resolves to the sentence that reports it. */
export async function download(path: string, fileName: string): Promise<string> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await (await request(path)).blob());
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
  return `Downloading ${fileName}.`;
}
