import { formatCount } from '../../../src/platform/text/format-count.js';
import type {
  ErasureBody,
  ErasureDto,
  MoveDto,
} from '../../../src/sessions/curation/curation.dto.js';
import type { LabelMoveDto } from '../../../src/sessions/dto/label.dto.js';
import { download } from '../api/download.js';
import { imagePath, sessionPath } from '../api/paths.js';
import { callApi } from '../api/request.js';
import type { Iteration, Rollback } from '../api/types.js';
import { announceChange } from '../api/use-data.js';

type Annotation = Partial<Pick<Iteration, 'rating' | 'note' | 'parentIndex'>>;

// Each action that changes something resolves to the sentence that reports it.

async function mutate<Data>(method: string, path: string, body?: object): Promise<Data> {
  const data = await callApi<Data>(path, { method, body });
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
  const path = labelPath(sessionId, label);
  const { previousIndex } = await mutate<LabelMoveDto>('PUT', path, { iterationIndex });
  return previousIndex === null || previousIndex === iterationIndex
    ? `#${iterationIndex} is labelled ${label}.`
    : `Moved the label ${label} from #${previousIndex} to #${iterationIndex}.`;
}

export async function removeLabel(sessionId: string, label: string): Promise<string> {
  await mutate('DELETE', labelPath(sessionId, label));
  return `Removed the label ${label}.`;
}

export async function rollBack(sessionId: string, iterationIndex: number): Promise<string> {
  const path = `${sessionPath(sessionId)}/rollback`;
  const { currentIndex } = await mutate<Rollback>('POST', path, { iterationIndex });
  return `#${currentIndex} is current. The next iteration goes on from it.`;
}

export const describeIndices = (indices: number[]): string =>
  indices.length === 1 ? `#${indices.join()}` : formatCount(indices.length, 'iteration');

export async function annotate(
  sessionId: string,
  indices: number[],
  annotation: Annotation,
): Promise<string> {
  await mutate('PATCH', `${sessionPath(sessionId)}/iterations`, { indices, ...annotation });
  return annotationSentence(describeIndices(indices), annotation);
}

function annotationSentence(subject: string, { rating, note, parentIndex }: Annotation): string {
  if (parentIndex === null) return `${subject} has no parent.`;
  if (parentIndex !== undefined) return `The parent of ${subject} is #${parentIndex}.`;
  if (rating === undefined) return `${note?.trim() ? 'Saved' : 'Removed'} the note on ${subject}.`;
  if (rating < 0) return `Rejected ${subject}.`;
  return rating
    ? `Gave ${subject} ${formatCount(rating, 'star')}.`
    : `Took the rating off ${subject}.`;
}

const erasuresPath = (sessionId: string): string => `${sessionPath(sessionId)}/erasures`;

export const previewErasure = (
  sessionId: string,
  body: Omit<ErasureBody, 'apply'>,
  signal: AbortSignal,
): Promise<ErasureDto> => callApi(erasuresPath(sessionId), { method: 'POST', body, signal });

export async function erase(sessionId: string, indices: number[]): Promise<string> {
  await mutate('POST', erasuresPath(sessionId), { indices, apply: true });
  return `Erased ${describeIndices(indices)}.`;
}

export async function move(sessionId: string, indices: number[], to: string): Promise<string> {
  const path = `${sessionPath(sessionId)}/moves`;
  const { warnings } = await mutate<MoveDto>('POST', path, { indices, to });
  return [`Moved ${describeIndices(indices)} to ${to}.`, ...warnings].join(' ');
}

export async function renameSession(sessionId: string, name: string): Promise<string> {
  await mutate('PATCH', sessionPath(sessionId), { name });
  return 'Renamed the session.';
}

export async function deleteSession(sessionId: string): Promise<string> {
  await mutate('DELETE', sessionPath(sessionId));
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

export const originalName = (sessionId: string, { index, source, mimeType }: Iteration): string =>
  source?.fileName ?? `${sessionId}-${index}.${mimeType?.replace('image/', '') ?? 'png'}`;

export const saveOriginal = (sessionId: string, iteration: Iteration): Promise<string> =>
  download(imagePath(sessionId, iteration.index), originalName(sessionId, iteration));
