import { useCallback, useState } from 'preact/hooks';
import type { ErasedItemDto } from '../../../src/sessions/curation/curation.dto.js';
import { useLoad } from '../api/use-load.js';
import type { ImageRef } from '../api/use-picture.js';
import { Dialog } from '../controls/dialog.js';
import { RatingMark } from '../controls/rating-mark.js';
import { Failure, Loading } from '../controls/status.js';
import { Thumbnail } from '../controls/thumbnail.js';
import { describeIndices, previewErasure } from './actions.js';
import { useSubmit } from './use-submit.js';

interface Props {
  sessionId: string;
  /** If left out, the rejected iterations are erased. */
  indices?: number[];
  /** The iterations at hand, for their pictures and whole prompts. */
  known: (ImageRef & { prompt: string })[];
  /** Called with the indices that were shown, even if more have been rejected since. */
  onErase: (indices: number[]) => Promise<string>;
  onClose: () => void;
}

const MAX_LISTED = 50;

const isValued = ({ rating, labels }: ErasedItemDto): boolean => rating > 0 || labels.length > 0;

/** Shows what will go, with what has stars or labels first. */
export function EraseDialog({ sessionId, known, onErase, onClose, ...props }: Props) {
  const [chosen] = useState(props.indices);
  const { data, error, retry } = useLoad(
    useCallback(
      (signal: AbortSignal) =>
        previewErasure(sessionId, chosen ? { indices: chosen } : { rejected: true }, signal),
      [sessionId, chosen],
    ),
  );
  const { submit, isBusy, errorMessage } = useSubmit(onClose);
  const items = data?.items ?? [];
  const indices = items.map(({ index }) => index);
  const valued = items.filter(isValued);
  const listed = [...valued, ...items.filter((item) => !isValued(item))].slice(0, MAX_LISTED);
  const find = (index: number) => known.find((each) => each.index === index);
  const subject = (chosen ?? data) ? describeIndices(chosen ?? indices) : 'the rejected';

  return (
    <Dialog title={`Erase ${subject}?`} onClose={onClose}>
      <p>
        Pictures, prompts, settings and labels are removed for good, and importing a file again does
        not bring them back. Your own files are not touched.
      </p>
      {error && <Failure message={error.message} retry={retry} />}
      {!data && !error && <Loading what="what will go" />}
      {valued.length > 0 && items.length > 1 && (
        <p class="fault">
          {valued.length.toLocaleString('en')} of them {valued.length === 1 ? 'has' : 'have'} stars
          or a label.
        </p>
      )}
      {data && (
        <ul class="to-erase" aria-label="What will go" tabIndex={0}>
          {listed.map(({ index, prompt, fileName, rating, labels }) => (
            <li key={index} class="choice">
              <Thumbnail sessionId={sessionId} iteration={find(index)} />
              <b>#{index}</b>
              <span class="two-lines" dir="auto">
                {(find(index)?.prompt ?? prompt) || fileName}
              </span>
              {labels.map((label) => (
                <span key={label} class="chip">
                  {label}
                </span>
              ))}
              <RatingMark rating={rating} />
            </li>
          ))}
          {items.length > listed.length && (
            <li class="choice quiet">
              and {(items.length - listed.length).toLocaleString('en')} more
            </li>
          )}
        </ul>
      )}
      {errorMessage}
      <div class="buttons">
        <button type="button" class="button" autofocus onClick={onClose}>
          Keep {chosen?.length === 1 ? 'it' : 'them'}
        </button>
        <button
          type="button"
          class="button danger"
          disabled={isBusy || items.length === 0}
          onClick={() => submit(() => onErase(indices))}
        >
          Erase for good
        </button>
      </div>
    </Dialog>
  );
}
