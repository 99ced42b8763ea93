import { useState } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { callApi, TRASH } from '../api/request.js';
import type { Trash } from '../api/types.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { bytesText } from '../controls/wording.js';
import { LibraryNav } from '../library/library-nav.js';
import { PagedCards } from '../library/paged-cards.js';
import { useSubmit } from '../session/use-submit.js';
import { TopBar } from '../shell/top-bar.js';
import { ActionRow } from './action-row.js';
import { announceChange } from './news.js';

const sizeOf = ({ iterations, bytes }: Pick<Trash, 'iterations' | 'bytes'>): string =>
  `${formatCount(iterations, 'iteration')}, ${bytesText(bytes)}`;

async function emptyTrash(): Promise<string> {
  await callApi(TRASH, { method: 'DELETE' });
  announceChange();
  return 'Emptied the trash.';
}

function EmptyDialog({ trash, onClose }: { trash: Trash; onClose: () => void }) {
  const { submit, isBusy, errorMessage } = useSubmit(onClose);
  return (
    <Dialog title="Empty the trash?" onClose={onClose}>
      <p>
        This removes what it holds for good: {sizeOf(trash)}. It cannot be undone. The files that
        you imported them from are not touched.
      </p>
      {errorMessage}
      <div class="buttons">
        <Button label="Keep it" autofocus onClick={onClose} />
        <Button
          kind="danger"
          label="Empty for good"
          disabled={isBusy}
          onClick={() => submit(emptyTrash)}
        />
      </div>
    </Dialog>
  );
}

function Summary({ trash }: { trash: Trash }) {
  const [isAsking, setAsking] = useState(false);
  if (trash.items.length === 0) return <p class="status">The trash is empty.</p>;
  return (
    <div class="list-head">
      <b role="status">{sizeOf(trash)}</b>
      <Button label="Empty the trash…" onClick={() => setAsking(true)} />
      {isAsking && <EmptyDialog trash={trash} onClose={() => setAsking(false)} />}
    </div>
  );
}

export function TrashView() {
  return (
    <>
      <TopBar title="Trash" />
      <main class="library actions-list">
        <LibraryNav />
        <PagedCards<Trash> path={TRASH}>
          {(trash, isFirst) => (
            <>
              {isFirst && <Summary trash={trash} />}
              {trash.items.map((item) => (
                <ActionRow key={item.id} action={item} verb="Bring back" detail={sizeOf(item)} />
              ))}
            </>
          )}
        </PagedCards>
      </main>
    </>
  );
}
