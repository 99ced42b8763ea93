import { GitCompareArrows, Pencil } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { hasStatus } from '../api/api-error.js';
import { iterationPath } from '../api/paths.js';
import { withQuery } from '../api/request.js';
import type { Iteration } from '../api/types.js';
import { useLiveData } from '../api/use-data.js';
import { usePicture } from '../api/use-picture.js';
import { IconButton } from '../controls/icon-button.js';
import { Thumbnail, THUMBNAIL_SIZE } from '../controls/thumbnail.js';
import { selectionUrl, type IterationRef } from '../routes.js';
import { ParentDialog } from './parent-dialog.js';
import { isParentGuessed } from './parent-guess.js';
import { useSessionName } from './use-session-name.js';

interface Props {
  sessionId: string;
  iteration: Iteration;
  compared?: number;
}

const BY_NAME = 'matched by its file name only';

function parentCaveat(iteration: Iteration): string | undefined {
  if (iteration.parentBy === 'recipe') return 'a guess, from its prompt';
  if (iteration.parentBy !== 'order') return undefined;
  return isParentGuessed(iteration) ? 'a guess, from the order' : 'by the order of recording';
}

interface RowProps {
  role: string;
  /** The iteration that this row shows, if the library has it. */
  iterationRef?: IterationRef;
  /** The iteration whose lineage this is. */
  of: IterationRef;
  /** What to call the picture, such as its file name. */
  name?: string;
  caveat?: string;
  picture?: ComponentChildren;
  children?: ComponentChildren;
}

function Row({ role, iterationRef, of, name, caveat, picture, children }: RowProps) {
  const { data, error } = useLiveData<Iteration>(
    iterationRef && iterationPath(iterationRef.sessionId, iterationRef.index),
  );
  const isElsewhere = iterationRef && iterationRef.sessionId !== of.sessionId;
  const sessionName = useSessionName(isElsewhere ? iterationRef.sessionId : undefined);
  const isErased = hasStatus(error, 410);
  const title = iterationRef && `${sessionName ?? ''} #${iterationRef.index}`.trimStart();
  return (
    <li>
      {picture ?? <Thumbnail sessionId={iterationRef?.sessionId ?? ''} iteration={data} />}
      <span class="lineage-text">
        <span>
          <span class="role">{role}</span>{' '}
          {iterationRef && !isErased ? (
            <a href={selectionUrl({ b: iterationRef })} dir="auto">
              {title}
            </a>
          ) : (
            title && `${title}, ${isErased && error.details?.movedTo ? 'moved away' : 'erased'}`
          )}{' '}
          <bdi>{name}</bdi>
        </span>
        {caveat && <small class="doubt">{caveat}</small>}
      </span>
      {children ??
        (iterationRef && !isErased && (
          <a
            class="icon-button"
            href={selectionUrl({ a: iterationRef, b: of })}
            aria-label={`Compare with the ${role}`}
            title={`Compare with the ${role}`}
          >
            <GitCompareArrows aria-hidden />
          </a>
        ))}
    </li>
  );
}

function GivenPicture({ of, at, imageHash }: { of: IterationRef; at: number; imageHash: string }) {
  const image = `${iterationPath(of.sessionId, of.index)}/image`;
  const path = withQuery(image, { input: at, maxSize: THUMBNAIL_SIZE });
  const { url } = usePicture({ path, content: `${imageHash} ${THUMBNAIL_SIZE}` });
  return <span class="thumbnail">{url && <img src={url} alt="" draggable={false} />}</span>;
}

/** What an iteration was made from: its parent and the pictures that went in. */
export function LineageList({ sessionId, iteration, compared }: Props) {
  const { index, parentIndex, inputs } = iteration;
  const [isCorrecting, setCorrecting] = useState(false);
  const of = { sessionId, index };
  const source = inputs.find(
    (input) =>
      input.role === 'source' && input.sessionId === sessionId && input.index === parentIndex,
  );
  if (index === 0 && inputs.length === 0) return null;
  return (
    <>
      <ul class="lineage" aria-label="Made from">
        {index > 0 && (
          <Row
            role={source ? 'parent and source' : 'parent'}
            of={of}
            iterationRef={parentIndex === null ? undefined : { sessionId, index: parentIndex }}
            name={parentIndex === null ? 'none' : undefined}
            caveat={source?.matchedBy === 'name' ? BY_NAME : parentCaveat(iteration)}
          >
            <IconButton
              icon={Pencil}
              label="Correct the parent"
              onClick={() => setCorrecting(true)}
            />
          </Row>
        )}
        {inputs.map((input, at) => {
          if (input === source) return null;
          const { role, fileName, imageHash, imageUrl, matchedBy } = input;
          const iterationRef =
            input.sessionId === null || input.index === null
              ? undefined
              : { sessionId: input.sessionId, index: input.index };
          const missingReason = (iterationRef ?? imageUrl) ? undefined : 'not in the library';
          return (
            <Row
              key={at}
              {...{ role, of, iterationRef }}
              name={fileName ?? undefined}
              caveat={matchedBy === 'name' ? BY_NAME : missingReason}
              picture={
                imageUrl && imageHash ? <GivenPicture {...{ of, at, imageHash }} /> : undefined
              }
            />
          );
        })}
      </ul>
      {isCorrecting && (
        <ParentDialog
          {...{ sessionId, iteration, compared }}
          onClose={() => setCorrecting(false)}
        />
      )}
    </>
  );
}
