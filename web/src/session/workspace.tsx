import { ArrowLeftRight, GitCompareArrows, Maximize2, Minimize2, X } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useRef, useState } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import type { Session } from '../api/types.js';
import { IconButton } from '../controls/icon-button.js';
import type { Side } from '../controls/side-tag.js';
import { Failure, Loading } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { isSameIteration, selectionUrl, type IterationRef, type IterationRefs } from '../routes.js';
import type { HistoryEntry } from '../timeline/history.js';
import { Timeline } from '../timeline/timeline.js';
import type { HistoryLoad } from '../timeline/use-history.js';
import { DEFAULT_MODE, MODES } from '../viewer/modes.js';
import { ReferenceField } from './reference-field.js';
import { SelectionView } from './selection-view.js';
import { useFrozenWhileTyping } from './use-frozen-while-typing.js';

interface Props {
  session: Session;
  history: HistoryLoad;
  chosen?: IterationRefs;
}

/** Stands for B's index when B is in another session, so that no row is marked as B. */
const ELSEWHERE = -1;

/** An iteration against its nearest ancestor that is not erased. */
function stepTo(sessionId: string, { index, ancestorIndex }: HistoryEntry): IterationRefs {
  const a = ancestorIndex === null ? undefined : { sessionId, index: ancestorIndex };
  return { a, b: { sessionId, index } };
}

export function Workspace({ session, history, chosen }: Props) {
  const { route, query, url } = useLocation();
  const { entries, error, retry, setVisibleRange } = history;
  const entryAt = (wanted: number | null) => entries?.find(({ index }) => index === wanted);
  const current = entryAt(session.currentIndex) ?? entries?.[0];
  const [followed, focusListeners] = useFrozenWhileTyping(current && stepTo(session.id, current));
  const iterationRefs = chosen ?? followed;
  const { a, b } = iterationRefs ?? {};
  const mode = MODES.find((each) => each === query.mode) ?? DEFAULT_MODE;
  const selection = b && { a: a?.index, b: b.sessionId === session.id ? b.index : ELSEWHERE };

  const steppedTo = useRef<string>(undefined);
  /** Keyboard steps replace the history entry, so Back does not replay each one. */
  function go(next: IterationRefs, isStep = false): void {
    const to = selectionUrl(next, mode);
    route(to, to === url || (isStep && steppedTo.current === url));
    steppedTo.current = isStep ? to : undefined;
  }
  function swap(): void {
    if (a && b) go({ a: b, b: a });
  }
  function pick(side: Side, iterationRef: IterationRef, isStep = false): void {
    if (isSameIteration(iterationRef, side === 'a' ? b : a)) swap();
    else go(side === 'a' && b ? { a: iterationRef, b } : { a, b: iterationRef }, isStep);
  }
  const entryB = selection && entryAt(selection.b);
  const step = entryB && stepTo(session.id, entryB);
  const canGoToParent = step?.a !== undefined && !isSameIteration(step.a, a);
  function compareWithParent(): void {
    if (canGoToParent) go(step);
  }
  const [hidesPanels, setHidesPanels] = useState(false);
  useShortcuts({
    s: swap,
    p: compareWithParent,
    f: () => setHidesPanels(!hidesPanels),
    Escape: () => setHidesPanels(false),
  });

  return (
    <main class="workspace" data-bare={hidesPanels} {...focusListeners}>
      <div class="picker">
        <IconButton
          icon={GitCompareArrows}
          label="Compare B with its parent"
          disabled={!canGoToParent}
          onClick={compareWithParent}
        />
        <ReferenceField sessionId={session.id} side="a" iterationRef={a} other={b} onPick={pick} />
        <IconButton icon={ArrowLeftRight} label="Swap A and B" disabled={!a} onClick={swap} />
        <ReferenceField sessionId={session.id} side="b" iterationRef={b} other={a} onPick={pick} />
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
          <small>{formatCount(session.iterationCount - session.erasedCount, 'iteration')}</small>
        </h2>
        {entries && (
          <Timeline
            {...{ session, entries, setVisibleRange, selection }}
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
      {iterationRefs && (
        <SelectionView
          session={session}
          iterationRefs={iterationRefs}
          mode={mode}
          onMode={(next) => route(selectionUrl(iterationRefs, next), true)}
        >
          <span class="wide-only">
            <IconButton
              icon={hidesPanels ? Minimize2 : Maximize2}
              label={hidesPanels ? 'Show the panels' : 'Hide the panels'}
              onClick={() => setHidesPanels(!hidesPanels)}
            />
          </span>
        </SelectionView>
      )}
    </main>
  );
}
