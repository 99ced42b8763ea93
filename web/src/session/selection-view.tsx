import type { ComponentChildren } from 'preact';
import { comparePath, iterationPath } from '../api/paths.js';
import { isFinal } from '../api/request.js';
import type { Comparison, Iteration, Session, Visual } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { useImage, usePicture } from '../api/use-picture.js';
import { AllSettings } from '../changes/all-settings.js';
import { Changes, Prompt } from '../changes/changes.js';
import { Failure, Loading } from '../controls/status.js';
import { SMALL } from '../controls/thumbnail.js';
import type { Selection } from '../routes.js';
import type { Heat } from '../viewer/heat-map.js';
import type { Picture } from '../viewer/layer.js';
import type { Mode } from '../viewer/modes.js';
import { Viewer } from '../viewer/viewer.js';
import { IterationCard } from './iteration-card.js';

interface Props {
  session: Session;
  selection: Selection;
  mode: Mode;
  onMode: (mode: Mode) => void;
  /** More for the viewer's toolbar. */
  children: ComponentChildren;
}

const LARGEST_SHOWN = 4096;

/** The original, since a preview would hide fine differences; the thumbnail until it has come. */
function useStagePicture(sessionId: string, iteration?: Iteration): Picture {
  const { width = 0, height = 0 } = iteration?.dimensions ?? {};
  const full = useImage(
    sessionId,
    iteration,
    Math.max(width, height) > LARGEST_SHOWN ? LARGEST_SHOWN : undefined,
  );
  const small = useImage(sessionId, iteration, SMALL);
  return full.url || full.absence ? full : { url: small.url };
}

function useHeat(sessionId: string, a?: Iteration, b?: Iteration): Heat {
  const pair: [number, number] | undefined =
    a?.imageHash && b?.imageHash ? [a.index, b.index] : undefined;
  const content = `heat ${[a?.imageHash, b?.imageHash].join()}`;
  const picture = usePicture(pair && { path: comparePath(sessionId, '/image', pair), content });
  const { data, isLoading } = useData<Visual>(pair && comparePath(sessionId, '/visual', pair));
  if (!pair) return { picture: { absence: 'A heat map needs two pictures.' } };
  return { picture, visual: isLoading ? undefined : data };
}

/** The pictures of the selection, and the panel beside them. */
export function SelectionView({ session, selection, mode, onMode, children }: Props) {
  const path =
    selection.a === undefined
      ? iterationPath(session.id, selection.b)
      : comparePath(session.id, '', [selection.a, selection.b]);
  const { data, error, isLoading, retry } = useData<Comparison | Iteration>(
    path,
    session.updatedAt,
  );
  const [a, b, differences] =
    data && 'differences' in data
      ? [data.iteration1, data.iteration2, data.differences]
      : [undefined, data];
  const pictureA = useStagePicture(session.id, a);
  const pictureB = useStagePicture(session.id, b);
  const heat = useHeat(session.id, mode === 'heat-map' ? a : undefined, b);

  if (error) return <Failure message={error.message} retry={isFinal(error) ? undefined : retry} />;
  if (!b) return <Loading what="the pictures" />;
  return (
    <>
      <Viewer
        a={a && { iteration: a, picture: pictureA }}
        b={{ iteration: b, picture: pictureB }}
        {...{ heat, mode, onMode, children }}
      />
      <section class="inspector" aria-label="Details" aria-busy={isLoading}>
        {a ? (
          <>
            <Changes a={a} b={b} differences={differences} />
            <IterationCard key={a.index} session={session} iteration={a} side="a" />
            <IterationCard key={b.index} session={session} iteration={b} side="b" />
          </>
        ) : (
          <>
            <IterationCard key={b.index} session={session} iteration={b} side="b" />
            <section class="block">
              <h2>Prompt</h2>
              <Prompt text={b.prompt} />
            </section>
            <AllSettings iteration={b} />
          </>
        )}
      </section>
    </>
  );
}
