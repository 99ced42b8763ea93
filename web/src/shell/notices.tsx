import { X } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { asError } from '../api/use-load.js';
import { IconButton } from '../controls/icon-button.js';

interface Notice {
  text: string;
  isFailure?: boolean;
}

const SHOWN_MS = 4000;
let show: ((notice: Notice) => void) | undefined;

/** Shows the message that an action resolves to, or its error, as a notice. */
export function notify(action: Promise<string>): void {
  action.then(
    (text) => show?.({ text }),
    (cause: unknown) => show?.({ text: asError(cause).message, isFailure: true }),
  );
}

export function Notices() {
  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    show = setNotice;
    if (!notice || notice.isFailure) return undefined;
    const timer = setTimeout(
      () => setNotice((now) => (now === notice ? undefined : now)),
      SHOWN_MS,
    );
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div class="notices" role="status">
      {notice && (
        <p data-failure={notice.isFailure}>
          {notice.text}
          <IconButton icon={X} label="Dismiss" onClick={() => setNotice(undefined)} />
        </p>
      )}
    </div>
  );
}
