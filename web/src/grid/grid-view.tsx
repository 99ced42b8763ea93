import { Eye, EyeOff } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useMemo, useState } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import type { Session } from '../api/types.js';
import { Failure, Loading } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { MAX_MANY } from '../many/iteration-ids.js';
import { usePersistentState } from '../navigation/use-persistent-state.js';
import { manyUrl, timelineUrl } from '../routes.js';
import { EraseDialog } from '../session/erase-dialog.js';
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

interface Props {
  session: Session;
  history: HistoryLoad;
  culling: Culling;
}

export function GridView({
  session,
  history: { count, error, retry, setVisibleRange },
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
  const shown = hidesRejected ? kept : all;
  const rejected = all.length - kept.length;
  const isFullyLoaded = count !== undefined;
  const selection = useGridSelection(name, shown, isFullyLoaded);
  // A dialog keeps the entries that it was opened for, whatever arrives meanwhile.
  const [dialog, setDialog] = useState<{ command: Command; entries?: HistoryEntry[] }>();
  const close = (): void => setDialog(undefined);

  function open(chosen: HistoryEntry[]): void {
    const indices = indicesOf(chosen).reverse();
    const b = indices.at(-1);
    if (b === undefined) return;
    if (indices.length <= 2) route(timelineUrl(session.id, { a: indices.at(-2), b }));
    else if (indices.length <= MAX_MANY) route(manyUrl(session.id, indices.join()));
    else notify(Promise.resolve(`At most ${MAX_MANY} can be compared at once.`));
  }
  function selectAll(): void {
    if (isFullyLoaded) selection.select(shown);
    else notify(Promise.resolve('The session is still loading.'));
  }
  useShortcuts({ h: () => setHidesRejected(!hidesRejected), a: selectAll });

  return (
    <main
      class="grid-view"
      onKeyDown={(event) => {
        if (dialog || event.key !== 'a' || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        selectAll();
      }}
    >
      <div class="grid-bar">
        <h2>
          {formatCount(
            isFullyLoaded ? all.length : session.iterationCount - session.erasedCount,
            'iteration',
          )}
          {rejected > 0 && <small> · {rejected.toLocaleString('en')} rejected</small>}
        </h2>
        {!isFullyLoaded && !error && <span class="spinner" role="status" aria-label="Loading" />}
        <div class="grid-filters">
          {rejected > 0 && (
            <button type="button" class="button" onClick={() => setDialog({ command: 'erase' })}>
              Erase the rejected…
            </button>
          )}
          <button
            type="button"
            class="button"
            title="Hide the rejected (h)"
            aria-pressed={hidesRejected}
            onClick={() => setHidesRejected(!hidesRejected)}
          >
            {hidesRejected ? <EyeOff aria-hidden /> : <Eye aria-hidden />}
            Hide the rejected
          </button>
          <button type="button" class="button" disabled={!isFullyLoaded} onClick={selectAll}>
            Select all
          </button>
        </div>
      </div>
      {error && <Failure message={error.message} retry={retry} />}
      {shown.length > 0 ? (
        <Tiles {...{ name, session, shown, selection, setVisibleRange }} onOpen={open} />
      ) : isFullyLoaded ? (
        <p class="status">Every picture here is rejected, and hidden.</p>
      ) : (
        !error && <Loading what="the pictures" />
      )}
      <CommandBar
        {...{ selection, culling }}
        onCommand={(command) => setDialog({ command, entries: selection.targets })}
        onOpen={() => open(selection.targets)}
      />
      {dialog?.command === 'erase' && (
        <EraseDialog
          sessionId={session.id}
          indices={dialog.entries && indicesOf(dialog.entries)}
          known={all}
          onErase={culling.erase}
          onClose={close}
        />
      )}
      {dialog?.command === 'note' && dialog.entries && (
        <NoteDialog entries={dialog.entries} onNote={culling.note} onClose={close} />
      )}
      {dialog?.command === 'move' && dialog.entries && (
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
