import { Eye, EyeOff } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useMemo, useState } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import type { Session } from '../api/types.js';
import { Button } from '../controls/button.js';
import { Failure, Loading } from '../controls/status.js';
import { keepFocus, useShortcuts } from '../controls/use-shortcuts.js';
import { MAX_MANY } from '../many/iteration-ids.js';
import { usePersistentState } from '../navigation/use-persistent-state.js';
import { manyUrl, timelineUrl } from '../routes.js';
import { erase } from '../session/actions.js';
import { REJECTED } from '../session/rating-input.js';
import { notify } from '../shell/notices.js';
import type { HistoryEntry } from '../timeline/history.js';
import type { HistoryLoad } from '../timeline/use-history.js';
import { CommandBar, type Command } from './command-bar.js';
import { MoveDialog } from './move-dialog.js';
import { NoteDialog } from './note-dialog.js';
import { Tiles } from './tiles.js';
import { indicesOf, type Culling } from './use-culling.js';
import { useGridSelection } from './use-grid-selection.js';
import { useGridWindow } from './use-grid-window.js';
import { useHeldArrivals } from './use-held-arrivals.js';

interface Props {
  session: Session;
  history: HistoryLoad;
  culling: Culling;
}

export function GridView({
  session,
  history: { isComplete, error, retry, setVisibleRange },
  culling,
}: Props) {
  const { route } = useLocation();
  const { entries } = culling;
  const name = `grid ${session.id} ${session.createdAt}`;
  const [hidesRejected, setHidesRejected] = usePersistentState(`${name} filter`, false);
  const [all, kept] = useMemo(
    () => [entries ?? [], entries?.filter(({ rating }) => rating !== REJECTED) ?? []],
    [entries],
  );
  const [shown, holdArrivals] = useHeldArrivals(hidesRejected ? kept : all);
  const rejected = all.length - kept.length;
  const view = useGridWindow(name, shown);
  const selection = useGridSelection(name, shown, isComplete, view.isInView);
  // A dialog keeps the entries that it was opened for, whatever arrives meanwhile.
  const [dialog, setDialog] = useState<{ command: Command; entries: HistoryEntry[] }>();
  const close = (): void => setDialog(undefined);

  function open(chosen: HistoryEntry[]): void {
    const indices = indicesOf(chosen).reverse();
    const b = indices.at(-1);
    if (b === undefined) return;
    if (indices.length <= 2) route(timelineUrl(session.id, { a: indices.at(-2), b }));
    else if (indices.length <= MAX_MANY) route(manyUrl(session.id, indices.join()));
    else notify(`At most ${MAX_MANY} can be compared at once.`);
  }
  function selectAll(): void {
    if (isComplete) selection.select(shown);
    else notify('The session is still loading.');
  }
  useShortcuts({ h: () => setHidesRejected(!hidesRejected), a: selectAll, 'Ctrl+a': selectAll });

  return (
    <main class="grid-view">
      <div class="grid-bar" onMouseDown={keepFocus}>
        <h2>
          {formatCount(
            isComplete ? all.length : session.iterationCount - session.erasedCount,
            'iteration',
          )}
          {rejected > 0 && <small> · {rejected.toLocaleString('en')} rejected</small>}
        </h2>
        {!isComplete && !error && <span class="spinner" role="status" aria-label="Loading" />}
        <div class="grid-filters">
          {rejected > 0 && (
            <Button
              label="Erase the rejected"
              onClick={() => notify(erase(session.id, { rejected: true }))}
            />
          )}
          <Button
            icon={hidesRejected ? EyeOff : Eye}
            label="Hide the rejected"
            title="Hide the rejected (h)"
            aria-pressed={hidesRejected}
            onClick={() => setHidesRejected(!hidesRejected)}
          />
          <Button label="Select all" disabled={!isComplete} onClick={selectAll} />
        </div>
      </div>
      {error && <Failure message={error.message} retry={retry} />}
      <Tiles
        {...{ view, session, shown, selection, setVisibleRange }}
        onOpen={open}
        onPointerMove={holdArrivals}
      />
      {shown.length === 0 &&
        (isComplete ? (
          <p class="status">Every picture here is rejected, and hidden.</p>
        ) : (
          !error && <Loading what="the pictures" />
        ))}
      <CommandBar
        {...{ selection, culling }}
        onCommand={(command) => setDialog({ command, entries: selection.targets })}
        onOpen={() => open(selection.targets)}
      />
      {dialog?.command === 'note' && (
        <NoteDialog
          sessionId={session.id}
          entries={dialog.entries}
          onNote={culling.annotate}
          onClose={close}
        />
      )}
      {dialog?.command === 'move' && (
        <MoveDialog
          sessionId={session.id}
          indices={indicesOf(dialog.entries)}
          onMove={culling.move}
          onClose={close}
        />
      )}
    </main>
  );
}
