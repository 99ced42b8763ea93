import { GitCompareArrows, Pencil } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { ParentBy } from '../../../src/common/provenance.js';
import { iterationPath, sessionPath } from '../api/paths.js';
import { ApiError, pathOf } from '../api/request.js';
import type { Iteration, Session } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { usePicture } from '../api/use-picture.js';
import { IconButton } from '../controls/icon-button.js';
import { SMALL, Thumbnail } from '../controls/thumbnail.js';
import { type Place, placesView } from '../routes.js';
import { ParentDialog } from './parent-dialog.js';

interface Props {
  sessionId: string;
  iteration: Iteration;
  compared?: number;
}

const GUESSES: Partial<Record<ParentBy, string>> = {
  recipe: 'a guess, from its prompt',
  order: 'a guess, from the order',
};

const BY_NAME = 'matched by its file name only';

interface RowProps {
  role: string;
  /** The iteration that it is, if the library has it. */
  place?: Place;
  /** The iteration whose lineage this is. */
  of: Place;
  /** What is known of it beside its place. */
  name?: string;
  doubt?: string;
  picture?: ComponentChildren;
  children?: ComponentChildren;
}

function Row({ role, place, of, name, doubt, picture, children }: RowProps) {
  const { data, error } = useData<Iteration>(place && iterationPath(place.sessionId, place.index));
  const isElsewhere = place && place.sessionId !== of.sessionId;
  const other = useData<Session>(isElsewhere ? sessionPath(place.sessionId) : undefined).data;
  const isErased = error instanceof ApiError && error.status === 410;
  const title =
    place && `${isElsewhere ? `${other?.name ?? place.sessionId} ` : ''}#${place.index}`;
  return (
    <li>
      {picture ?? <Thumbnail sessionId={place?.sessionId ?? ''} iteration={data} />}
      <span class="lineage-text">
        <span>
          <span class="role">{role}</span>{' '}
          {place && !isErased ? (
            <a href={placesView({ b: place })} dir="auto">
              {title}
            </a>
          ) : (
            title && `${title}, erased`
          )}{' '}
          <bdi>{name}</bdi>
        </span>
        {doubt && <small class="doubt">{doubt}</small>}
      </span>
      {children ??
        (place && !isErased && (
          <a
            class="icon-button"
            href={placesView({ a: place, b: of })}
            aria-label={`Compare with the ${role}`}
            title={`Compare with the ${role}`}
          >
            <GitCompareArrows aria-hidden />
          </a>
        ))}
    </li>
  );
}

function GivenPicture({ of, at, imageHash }: { of: Place; at: number; imageHash: string }) {
  const image = `${iterationPath(of.sessionId, of.index)}/image`;
  const path = pathOf(image, { input: at, maxSize: SMALL });
  const { url } = usePicture({ path, content: `${imageHash} ${SMALL}` });
  return <span class="thumbnail">{url && <img src={url} alt="" draggable={false} />}</span>;
}

/** What an iteration was made from: its parent and the pictures that went in. */
export function Lineage({ sessionId, iteration, compared }: Props) {
  const { index, parentIndex, parentBy, inputs } = iteration;
  const [isCorrecting, setCorrecting] = useState(false);
  const of = { sessionId, index };
  const source = inputs.find(
    (input) =>
      input.role === 'source' && input.sessionId === sessionId && input.index === parentIndex,
  );
  const guess = parentBy ? GUESSES[parentBy] : undefined;
  if (index === 0 && inputs.length === 0) return null;
  return (
    <>
      <ul class="lineage" aria-label="Made from">
        {index > 0 && (
          <Row
            role={source ? 'parent and source' : 'parent'}
            of={of}
            place={parentIndex === null ? undefined : { sessionId, index: parentIndex }}
            name={parentIndex === null ? 'none' : undefined}
            doubt={source?.matchedBy === 'name' ? BY_NAME : guess}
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
          const place =
            input.sessionId === null || input.index === null
              ? undefined
              : { sessionId: input.sessionId, index: input.index };
          const absence = (place ?? imageUrl) ? undefined : 'not in the library';
          return (
            <Row
              key={at}
              {...{ role, of, place }}
              name={fileName ?? undefined}
              doubt={matchedBy === 'name' ? BY_NAME : absence}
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
