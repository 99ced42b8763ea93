import { imagePath, iterationPath, sessionPath } from '../api/paths.js';
import { call, request } from '../api/request.js';
import type { Iteration, Rollback } from '../api/types.js';
import { announceChange } from '../api/use-data.js';

// Each action resolves to the sentence that reports it.

async function change<Data>(method: string, path: string, body?: object): Promise<Data> {
  const data = await call<Data>(path, { method, body });
  announceChange();
  return data;
}

const labelPath = (sessionId: string, label: string): string =>
  `${sessionPath(sessionId)}/labels/${encodeURIComponent(label)}`;

export async function putLabel(
  sessionId: string,
  iterationIndex: number,
  typed: string,
): Promise<string> {
  const label = typed
    .trim()
    .toLowerCase()
    .replace(/[\s.]+/g, '-');
  await change('PUT', labelPath(sessionId, label), { iterationIndex });
  return `#${iterationIndex} is labelled ${label}.`;
}

export async function removeLabel(sessionId: string, label: string): Promise<string> {
  await change('DELETE', labelPath(sessionId, label));
  return `Removed the label ${label}.`;
}

export async function rollBack(sessionId: string, iterationIndex: number): Promise<string> {
  const path = `${sessionPath(sessionId)}/rollback`;
  const { currentIndex } = await change<Rollback>('POST', path, { iterationIndex });
  return `#${currentIndex} is current. The next iteration goes on from it.`;
}

export async function erase(sessionId: string, index: number): Promise<string> {
  await change('DELETE', iterationPath(sessionId, index));
  return `Erased #${index}.`;
}

export async function renameSession(sessionId: string, name: string): Promise<string> {
  await change('PATCH', sessionPath(sessionId), { name });
  return 'Renamed the session.';
}

export async function deleteSession(sessionId: string): Promise<string> {
  await change('DELETE', sessionPath(sessionId));
  return `Deleted ${sessionId}.`;
}

export async function copy(what: string, text: string): Promise<string> {
  if (isSecureContext) {
    await navigator.clipboard.writeText(text);
  } else {
    // Plain HTTP on a studio's network has no Clipboard API.
    const write = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', write);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing replaces it there
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', write);
    if (!isCopied) throw new Error('The browser did not allow copying.');
  }
  return `Copied the ${what}.`;
}

export async function download(sessionId: string, { index, source }: Iteration): Promise<string> {
  const blob = await (await request(imagePath(sessionId, index))).blob();
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = source?.fileName ?? `${sessionId}-${index}.${blob.type.replace('image/', '')}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Downloading ${link.download}.`;
}
