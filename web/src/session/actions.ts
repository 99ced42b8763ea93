import { formatCount } from '../../../src/platform/text/format-count.js';
import type {
  ErasureBody,
  ErasureDto,
  MoveDto,
} from '../../../src/sessions/curation/curation.dto.js';
import type { LabelMoveDto } from '../../../src/sessions/dto/label.dto.js';
import { post } from '../activity/outbox.js';
import { act, type Run } from '../activity/run.js';
import { download } from '../api/download.js';
import { imagePath, sessionPath } from '../api/paths.js';
import type { Iteration, Rollback, Session } from '../api/types.js';
import type { Destination } from '../picker/session-picker.js';
import type { Report } from '../shell/notices.js';

type Annotation = Partial<Pick<Iteration, 'rating' | 'note' | 'parentIndex'>>;

const labelPath = (sessionId: string, label: string): string =>
  `${sessionPath(sessionId)}/labels/${encodeURIComponent(label)}`;

export function putLabel(
  sessionId: string,
  iterationIndex: number,
  typed: string,
): Promise<Report> {
  const label = typed
    .trim()
    .toLowerCase()
    .replace(/[\s.]+/g, '-');
  return post<LabelMoveDto>(
    { method: 'PUT', path: labelPath(sessionId, label), body: { iterationIndex } },
    ({ previousIndex }) =>
      previousIndex === null || previousIndex === iterationIndex
        ? `#${iterationIndex} is labelled ${label}.`
        : `Moved the label ${label} from #${previousIndex} to #${iterationIndex}.`,
  );
}

export const removeLabel = (sessionId: string, label: string): Promise<Report> =>
  act(async (run) => {
    await run.write('DELETE', labelPath(sessionId, label));
    return `Removed the label ${label}.`;
  });

export const rollBack = (sessionId: string, iterationIndex: number): Promise<Report> =>
  act(async (run) => {
    const path = `${sessionPath(sessionId)}/rollback`;
    const { currentIndex } = await run.write<Rollback>('POST', path, { iterationIndex });
    return `#${currentIndex} is current. The next iteration goes on from it.`;
  });

export const describeIndices = (indices: number[]): string =>
  indices.length === 1 ? `#${indices.join()}` : formatCount(indices.length, 'iteration');

export function annotate(
  sessionId: string,
  indices: number[],
  annotation: Annotation,
): Promise<Report> {
  const path = `${sessionPath(sessionId)}/iterations`;
  return post({ method: 'PATCH', path, body: { indices, ...annotation } }, () =>
    annotationSentence(describeIndices(indices), annotation),
  );
}

function annotationSentence(subject: string, { rating, note, parentIndex }: Annotation): string {
  if (parentIndex === null) return `Took the parent off ${subject}.`;
  if (parentIndex !== undefined) return `The parent of ${subject} is #${parentIndex}.`;
  if (rating === undefined) return `${note?.trim() ? 'Saved' : 'Removed'} the note on ${subject}.`;
  if (rating < 0) return `Rejected ${subject}.`;
  return rating
    ? `Gave ${subject} ${formatCount(rating, 'star')}.`
    : `Took the rating off ${subject}.`;
}

export const erase = (
  sessionId: string,
  chosen: Pick<ErasureBody, 'indices' | 'rejected'>,
): Promise<Report> =>
  act(async (run) => {
    const path = `${sessionPath(sessionId)}/erasures`;
    const { items } = await run.write<ErasureDto>('POST', path, { ...chosen, apply: true });
    return `Erased ${describeIndices(items.map(({ index }) => index))}.`;
  });

/** A session that a move or an import has just made is called by its id until this. */
export async function nameNewSession(run: Run, { id, name }: Destination): Promise<void> {
  if (name !== id) await run.write('PATCH', sessionPath(id), { name });
}

export const move = (sessionId: string, indices: number[], to: Destination): Promise<Report> =>
  act(async (run) => {
    const path = `${sessionPath(sessionId)}/moves`;
    const moved = await run.write<MoveDto>('POST', path, { indices, to: to.id });
    if (moved.sessionCreated) await nameNewSession(run, to);
    return [`Moved ${describeIndices(indices)} to ${to.name}.`, ...moved.warnings].join(' ');
  });

export const renameSession = (sessionId: string, name: string): Promise<Report> =>
  act(async (run) => {
    await run.write('PATCH', sessionPath(sessionId), { name });
    return `Renamed the session to ${name}.`;
  });

export const deleteSession = ({ id, name }: Session): Promise<Report> =>
  act(async (run) => {
    await run.write('DELETE', sessionPath(id));
    return `Deleted ${name}.`;
  });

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
