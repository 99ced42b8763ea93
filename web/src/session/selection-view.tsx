import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { isSameSize } from '../../../src/generators/recipe.js';
import { hasStatus, isPermanentError } from '../api/api-error.js';
import { comparePath, iterationPath, sessionPath } from '../api/paths.js';
import type { Comparison, Differences, Iteration, Session, Visual } from '../api/types.js';
import { useData, useLiveData } from '../api/use-data.js';
import { useImage, usePicture } from '../api/use-picture.js';
import { AllSettings } from '../changes/all-settings.js';
import { Changes, Prompt } from '../changes/changes.js';
import { Failure, Loading } from '../controls/status.js';
import { THUMBNAIL_SIZE } from '../controls/thumbnail.js';
import { selectionUrl, type IterationRef, type IterationRefs } from '../routes.js';
import type { HeatMapData } from '../viewer/heat-map.js';
import type { PictureState } from '../viewer/layer.js';
import type { Mode } from '../viewer/modes.js';
import { Viewer } from '../viewer/viewer.js';
import { IterationCard } from './iteration-card.js';

interface Props {
  session: Session;
  iterationRefs: IterationRefs;
  mode: Mode;
  onMode: (mode: Mode) => void;
  /** Extra controls for the viewer's toolbar. */
  children: ComponentChildren;
}

interface LoadedIteration extends IterationRef {
  iteration: Iteration;
}

/** Everything shown for one selection, kept together so that two selections never mix. */
interface ShownSelection {
  path: string;
  a?: LoadedIteration;
  b: LoadedIteration;
  differences?: Differences;
}

const MAX_SHOWN_SIZE = 4096;

function shownOf(
  path: string,
  { a, b }: IterationRefs,
  data: Comparison | Iteration,
): ShownSelection {
  if (!('differences' in data)) return { path, b: { ...b, iteration: data } };
  const { iteration1, iteration2, differences } = data;
  return {
    path,
    a: a && { ...a, iteration: iteration1 },
    b: { ...b, iteration: iteration2 },
    differences,
  };
}

/** The original, since a preview would hide fine differences; the thumbnail until it has come. */
function useStagePicture(loaded?: LoadedIteration): PictureState {
  const { sessionId = '', iteration } = loaded ?? {};
  const { width = 0, height = 0 } = iteration?.dimensions ?? {};
  const full = useImage(
    sessionId,
    iteration,
    Math.max(width, height) > MAX_SHOWN_SIZE ? MAX_SHOWN_SIZE : undefined,
  );
  const small = useImage(sessionId, iteration, THUMBNAIL_SIZE);
  return full.url || full.missingReason ? full : { url: small.url };
}

function useHeat(isShown: boolean, a?: LoadedIteration, b?: LoadedIteration): HeatMapData {
  const pathTo = (part: '/image' | '/visual'): string | undefined =>
    a?.iteration.imageHash && b?.iteration.imageHash ? comparePath(part, a, b) : undefined;
  const path = pathTo('/image');
  const content = `heat ${[a?.iteration.imageHash, b?.iteration.imageHash].join()}`;
  const picture = usePicture(path && isShown ? { path, content } : undefined);
  const mayOverlap = a && b && !isSameSize(a.iteration.dimensions, b.iteration.dimensions);
  const visual = useData<Visual>(isShown || mayOverlap ? pathTo('/visual') : undefined).data;
  return path
    ? { picture, visual }
    : { picture: { missingReason: 'A heat map needs two pictures.' } };
}

/** The pictures of the selection, and the panel beside them. */
export function SelectionView({ session, iterationRefs, mode, onMode, children }: Props) {
  const { sessionId, index } = iterationRefs.b;
  const other = useLiveData<Session>(
    sessionId === session.id ? undefined : sessionPath(sessionId),
  ).data;
  const path = iterationRefs.a
    ? comparePath('', iterationRefs.a, iterationRefs.b)
    : iterationPath(sessionId, index);
  const { data, error, retry } = useData<Comparison | Iteration>(
    path,
    [session.updatedAt, other?.updatedAt].join(),
  );
  // The last selection stays mounted, though unseen, so that the viewer keeps its zoom.
  const last = useRef<ShownSelection>(undefined);
  if (data) last.current = shownOf(path, iterationRefs, data);
  const { a, b, differences } = last.current ?? {};
  const isStale = last.current?.path !== path;
  const pictureA = useStagePicture(a);
  const pictureB = useStagePicture(b);
  const heat = useHeat(mode === 'heat-map', a, b);

  // A refresh that fails must not take away a field that is being typed in.
  if (error && (isStale || isPermanentError(error))) {
    const movedTo = hasStatus(error, 410) && (error.details?.movedTo as IterationRef | undefined);
    return (
      <Failure message={error.message} retry={isPermanentError(error) ? undefined : retry}>
        {movedTo && (
          <a class="button" href={selectionUrl({ b: movedTo })}>
            Show it there
          </a>
        )}
      </Failure>
    );
  }
  if (!b) return <Loading what="the pictures" />;
  const sessionOf = (loaded: LoadedIteration) =>
    [session, other].find((each) => each?.id === loaded.sessionId);
  const shown = (loaded: LoadedIteration, picture: PictureState) => ({
    iteration: loaded.iteration,
    picture,
    sessionName: other && sessionOf(loaded)?.name,
  });
  const card = (side: 'a' | 'b', loaded: LoadedIteration) => {
    const own = sessionOf(loaded);
    return (
      own && (
        <IterationCard
          key={`${side} ${own.id} ${loaded.index}`}
          session={own}
          iteration={loaded.iteration}
          side={side}
          namesSession={other !== undefined}
          compared={side === 'b' && a?.sessionId === own.id ? a.index : undefined}
        />
      )
    );
  };
  return (
    <>
      <Viewer
        a={a && shown(a, pictureA)}
        b={shown(b, pictureB)}
        {...{ heat, mode, onMode, children }}
      />
      <section class="inspector" aria-label="Details" aria-busy={isStale} inert={isStale}>
        {a && differences && (
          <Changes key={last.current?.path} a={a.iteration} b={b.iteration} {...{ differences }} />
        )}
        {a && card('a', a)}
        {card('b', b)}
        {!a && (
          <>
            <section class="block">
              <h2>{b.iteration.operation === 'edit' ? 'Instruction' : 'Prompt'}</h2>
              <Prompt text={b.iteration.prompt} />
            </section>
            {b.iteration.revisedPrompt && (
              <section class="block">
                <h2>Revised prompt</h2>
                <Prompt text={b.iteration.revisedPrompt} />
              </section>
            )}
            <AllSettings iteration={b.iteration} />
          </>
        )}
      </section>
      {isStale && <Loading what="the pictures" />}
    </>
  );
}
