import { ArrowLeftRight, GitCompareArrows, Maximize2, Minimize2, X } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useRef, useState } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { IconButton } from '../controls/icon-button.js';
import type { Side } from '../controls/side-tag.js';
import { Failure, Loading } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { counted } from '../controls/wording.js';
import { isSamePlace, type Place, type Places, placesView } from '../routes.js';
import type { Entry } from '../timeline/history.js';
import { Timeline } from '../timeline/timeline.js';
import type { HistoryLoad } from '../timeline/use-history.js';
import { DEFAULT_MODE, MODES } from '../viewer/modes.js';
import { ReferenceField } from './reference-field.js';
import { SelectionView } from './selection-view.js';
import { useHeldWhileTyping } from './use-held-while-typing.js';

interface Props {
  session: Session;
  history: HistoryLoad;
  chosen?: Places;
}

/** An index that no row has, for a B in another session. */
const ELSEWHERE = -1;

/** An iteration against its nearest ancestor that is not erased. */
function stepTo(sessionId: string, { index, ancestorIndex }: Entry): Places {
  const a = ancestorIndex === null ? undefined : { sessionId, index: ancestorIndex };
  return { a, b: { sessionId, index } };
}

export function Workspace({ session, history, chosen }: Props) {
  const { route, query, url } = useLocation();
  const { entries, count, error, retry, look } = history;
  const entryAt = (wanted: number | null) => entries?.find(({ index }) => index === wanted);
  const current = entryAt(session.currentIndex) ?? entries?.[0];
  const [followed, holding] = useHeldWhileTyping(current && stepTo(session.id, current));
  const places = chosen ?? followed;
  const { a, b } = places ?? {};
  const mode = MODES.find((each) => each === query.mode) ?? DEFAULT_MODE;
  const selection = b && { a: a?.index, b: b.sessionId === session.id ? b.index : ELSEWHERE };

  const steppedTo = useRef<string>(undefined);
  /** Steps by key replace each other in the history, so that Back is not a replay of them. */
  function go(next: Places, isStep = false): void {
    const to = placesView(next, mode);
    route(to, to === url || (isStep && steppedTo.current === url));
    steppedTo.current = isStep ? to : undefined;
  }
  function swap(): void {
    if (a && b) go({ a: b, b: a });
  }
  function pick(side: Side, place: Place, isStep = false): void {
    if (isSamePlace(place, side === 'a' ? b : a)) swap();
    else go(side === 'a' && b ? { a: place, b } : { a, b: place }, isStep);
  }
  const entryB = selection && entryAt(selection.b);
  const step = entryB && stepTo(session.id, entryB);
  const canGoToParent = step?.a !== undefined && !isSamePlace(step.a, a);
  function compareWithParent(): void {
    if (canGoToParent) go(step);
  }
  const [isBare, setBare] = useState(false);
  useShortcuts({
    s: swap,
    p: compareWithParent,
    f: () => setBare(!isBare),
    Escape: () => setBare(false),
  });

  return (
    <main class="workspace" data-bare={isBare} {...holding}>
      <div class="picker">
        <IconButton
          icon={GitCompareArrows}
          label="Compare B with its parent"
          disabled={!canGoToParent}
          onClick={compareWithParent}
        />
        <ReferenceField sessionId={session.id} side="a" place={a} other={b} onPick={pick} />
        <IconButton icon={ArrowLeftRight} label="Swap A and B" disabled={!a} onClick={swap} />
        <ReferenceField sessionId={session.id} side="b" place={b} other={a} onPick={pick} />
        <IconButton
          icon={X}
          label="Show B alone"
          disabled={!a}
          onClick={() => {
            if (b) go({ b });
          }}
        />
      </div>
      <section class="history" aria-label="Timeline">
        <h2>
          Timeline{' '}
          <small>
            {counted(count ?? session.iterationCount - session.erasedCount, 'iteration')}
          </small>
        </h2>
        {entries && (
          <Timeline
            {...{ session, entries, look, selection }}
            onPick={(side, index, isStep) => pick(side, { sessionId: session.id, index }, isStep)}
          />
        )}
        {error ? (
          <Failure message={error.message} retry={retry} />
        ) : (
          !entries && <Loading what="the timeline" />
        )}
        <p class="hints">
          <span>
            Click or <kbd>↑</kbd> <kbd>↓</kbd> picks B
          </span>
          <span>
            <kbd>Shift</kbd> picks A
          </span>
        </p>
      </section>
      {places && (
        <SelectionView
          session={session}
          places={places}
          mode={mode}
          onMode={(next) => route(placesView(places, next), true)}
        >
          <span class="wide-only">
            <IconButton
              icon={isBare ? Minimize2 : Maximize2}
              label={isBare ? 'Show the panels' : 'Hide the panels'}
              onClick={() => setBare(!isBare)}
            />
          </span>
        </SelectionView>
      )}
    </main>
  );
}
