import { ArrowLeftRight, GitCompareArrows, Maximize2, Minimize2, X } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { IconButton } from '../controls/icon-button.js';
import type { Side } from '../controls/side-tag.js';
import { Failure, Loading } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { counted } from '../controls/wording.js';
import { type Selection, sessionView } from '../routes.js';
import type { Entry } from '../timeline/history.js';
import { Timeline } from '../timeline/timeline.js';
import { useHistory } from '../timeline/use-history.js';
import { DEFAULT_MODE, MODES } from '../viewer/modes.js';
import { ReferenceField } from './reference-field.js';
import { SelectionView } from './selection-view.js';

/** The current iteration against its parent, which follows the work as it goes on. */
function latestStep({ currentIndex }: Session, entries: Entry[] = []): Selection | undefined {
  const current = entries.find(({ index }) => index === currentIndex) ?? entries[0];
  const parent = entries.find(({ index }) => index === current?.parentIndex);
  return current && { a: parent?.index, b: current.index };
}

export function Workspace({ session, chosen }: { session: Session; chosen?: Selection }) {
  const { route, query } = useLocation();
  const { entries, count, error, retry, look } = useHistory(session);
  const selection = chosen ?? latestStep(session, entries);
  const mode = MODES.find((each) => each === query.mode) ?? DEFAULT_MODE;
  const { a, b } = selection ?? {};
  const go = (next: Selection, replace = false): void =>
    route(sessionView(session.id, next, mode), replace);

  function swap(): void {
    if (a !== undefined && b !== undefined) go({ a: b, b: a });
  }
  /** Steps by key replace each other in the history, so that Back is not a replay of them. */
  function pick(side: Side, index: number, isStep = false): void {
    if (index === (side === 'a' ? b : a)) swap();
    else go(side === 'a' && b !== undefined ? { a: index, b } : { a, b: index }, isStep);
  }
  const parent = entries?.find(({ index }) => index === b)?.parentIndex ?? undefined;
  const canGoToParent = parent !== a && entries?.some(({ index }) => index === parent);
  function compareWithParent(): void {
    if (canGoToParent && b !== undefined) go({ a: parent, b });
  }
  const [isBare, setBare] = useState(false);
  useShortcuts({
    s: swap,
    p: compareWithParent,
    f: () => setBare(!isBare),
    Escape: () => setBare(false),
  });

  return (
    <main class="workspace" data-bare={isBare}>
      <div class="picker">
        <IconButton
          icon={GitCompareArrows}
          label="Compare B with its parent"
          disabled={!canGoToParent}
          onClick={compareWithParent}
        />
        <ReferenceField sessionId={session.id} side="a" index={a} other={b} onPick={pick} />
        <IconButton
          icon={ArrowLeftRight}
          label="Swap A and B"
          disabled={a === undefined}
          onClick={swap}
        />
        <ReferenceField sessionId={session.id} side="b" index={b} other={a} onPick={pick} />
        <IconButton
          icon={X}
          label="Show B alone"
          disabled={a === undefined}
          onClick={() => {
            if (b !== undefined) go({ b });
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
        {entries && <Timeline {...{ session, entries, look, selection }} onPick={pick} />}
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
      {selection && (
        <SelectionView
          session={session}
          selection={selection}
          mode={mode}
          onMode={(next) => route(sessionView(session.id, selection, next), true)}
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
