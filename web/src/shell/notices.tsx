import { X } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { asError } from '../api/use-load.js';
import { Button } from '../controls/button.js';
import { IconButton } from '../controls/icon-button.js';
import { Store, useStore } from '../state/store.js';

/** What to tell the user of something that was done. */
export interface Report {
  text: string;
  /** Its id in the activity, if it changed the library. */
  actionId?: number;
  /** A button beside the text, such as Undo. */
  offer?: { label: string; run: () => Promise<Report> };
}

export type Outcome = Report | string;

const SHOWN_MS = 8000;

const shown = new Store<(Report & { isFailure?: boolean }) | undefined>(undefined);

/** Shows an outcome as a notice, or the error that came in its place. */
export function notify(outcome: Outcome | Promise<Outcome>): void {
  Promise.resolve(outcome).then(
    (report) => shown.set(typeof report === 'string' ? { text: report } : report),
    (cause: unknown) => shown.set({ text: asError(cause).message, isFailure: true }),
  );
}

export function Notices() {
  const notice = useStore(shown);
  const { offer } = notice ?? {};
  useEffect(() => {
    if (!notice || notice.isFailure) return undefined;
    const timer = setTimeout(() => {
      if (shown.value === notice) shown.set(undefined);
    }, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div class="notices" role="status">
      {notice && (
        <p key={notice.actionId} data-failure={notice.isFailure}>
          {notice.text}
          {offer && (
            <Button
              label={offer.label}
              onClick={() => {
                shown.set(undefined);
                notify(offer.run());
              }}
            />
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => shown.set(undefined)} />
        </p>
      )}
    </div>
  );
}
