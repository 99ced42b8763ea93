import { Eye, EyeOff } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useMemo, useState } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { Failure, Loading } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { counted } from '../controls/wording.js';
import { MAX_MANY } from '../many/places.js';
import { useKept } from '../navigation/use-kept.js';
import { manyView, sessionView } from '../routes.js';
import { EraseDialog } from '../session/erase-dialog.js';
import { REJECTED } from '../session/rating-input.js';
import { report } from '../shell/notices.js';
import type { Entry } from '../timeline/history.js';
import type { HistoryLoad } from '../timeline/use-history.js';
import { type Command, CommandBar } from './command-bar.js';
import { MoveDialog } from './move-dialog.js';
import { NoteDialog } from './note-dialog.js';
import { Tiles } from './tiles.js';
import { type Culling, indicesOf } from './use-culling.js';
import { useGridSelection } from './use-grid-selection.js';

interface Props {
  session: Session;
  history: HistoryLoad;
  culling: Culling;
}

export function GridView({ session, history: { count, error, retry, look }, culling }: Props) {
  const { route } = useLocation();
  const { entries } = culling;
  const name = `grid ${session.id} ${session.createdAt}`;
  const [hidesRejected, setHidesRejected] = useKept(`${name} filter`, false);
  const [all, kept] = useMemo(
    () => [entries ?? [], entries?.filter(({ rating }) => rating !== REJECTED) ?? []],
    [entries],
  );
  const shown = hidesRejected ? kept : all;
  const rejected = all.length - kept.length;
  const isWhole = count !== undefined;
  const selection = useGridSelection(name, shown, isWhole);
  // A dialog keeps the entries that it was opened for, whatever arrives meanwhile.
  const [dialog, setDialog] = useState<{ command: Command; entries?: Entry[] }>();
  const close = (): void => setDialog(undefined);

  function open(chosen: Entry[]): void {
    const indices = indicesOf(chosen).reverse();
    const b = indices.at(-1);
    if (b === undefined) return;
    if (indices.length <= 2) route(sessionView(session.id, { a: indices.at(-2), b }));
    else if (indices.length <= MAX_MANY) route(manyView(session.id, indices.join()));
    else report(Promise.resolve(`At most ${MAX_MANY} can be compared at once.`));
  }
  function selectAll(): void {
    if (isWhole) selection.select(shown);
    else report(Promise.resolve('The session is still loading.'));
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
          {counted(
            isWhole ? all.length : session.iterationCount - session.erasedCount,
            'iteration',
          )}
          {rejected > 0 && <small> · {rejected.toLocaleString('en')} rejected</small>}
        </h2>
        {!isWhole && !error && <span class="spinner" role="status" aria-label="Loading" />}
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
          <button type="button" class="button" disabled={!isWhole} onClick={selectAll}>
            Select all
          </button>
        </div>
      </div>
      {error && <Failure message={error.message} retry={retry} />}
      {shown.length > 0 ? (
        <Tiles {...{ name, session, shown, selection, look }} onOpen={open} />
      ) : isWhole ? (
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
