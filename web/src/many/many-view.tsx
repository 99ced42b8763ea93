import { ArrowLeft } from 'lucide-preact';
import { isPermanentError } from '../api/api-error.js';
import type { Session } from '../api/types.js';
import { IconButton } from '../controls/icon-button.js';
import { Failure, Loading } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import '../styles/many.css';
import { MIN_MANY, parseIds } from './iteration-ids.js';
import { LineupView } from './lineup-view.js';
import { useLineup } from './use-lineup.js';

interface Props {
  session: Session;
  /** The URL's `many` parameter, such as `1,4,castle:3`. */
  many: string;
  onMany: (many: string) => void;
  onClose: () => void;
}

/** Two to sixteen pictures under one zoom, captioned with what varies among them. */
export function ManyView({ session, many, onMany, onClose }: Props) {
  const { latest, error, isLoading, retry } = useLineup(session, many);
  useShortcuts({ Escape: onClose });
  // It starts from the URL, because the pictures shown may not yet reflect the last removal.
  function drop(iterationId: string): void {
    const rest = parseIds(many).filter((each) => each !== iterationId);
    if (rest.length >= MIN_MANY) onMany(rest.join());
  }
  const close = <IconButton icon={ArrowLeft} label="Close the comparison" onClick={onClose} />;
  return (
    <main class="many" aria-busy={isLoading}>
      {latest ? (
        <LineupView sessionId={session.id} lineup={latest} onDrop={drop}>
          {close}
        </LineupView>
      ) : (
        <>
          <div class="toolbar">{close}</div>
          {error ? (
            <Failure
              message={error.message}
              retry={isPermanentError(error) || error instanceof RangeError ? undefined : retry}
            />
          ) : (
            <Loading what="the pictures" />
          )}
        </>
      )}
    </main>
  );
}
