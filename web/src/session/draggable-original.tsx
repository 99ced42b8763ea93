import { Grip } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Iteration } from '../api/types.js';
import { useImage } from '../api/use-picture.js';
import { Thumbnail } from '../controls/thumbnail.js';
import { originalName } from './actions.js';

/**
 * A thumbnail with the original lying over it. A browser hands a dragged picture's own bytes to the
 * page that it is dropped on, so ComfyUI finds the workflow in them; a preview has none.
 */
export function DraggableOriginal(props: { sessionId: string; iteration: Iteration }) {
  const { sessionId, iteration } = props;
  const [isWanted, setWanted] = useState(false);
  const { url } = useImage(sessionId, isWanted ? iteration : undefined);
  if (!iteration.imageHash) return null;
  // `DownloadURL` separates its parts with colons.
  const name = originalName(sessionId, iteration).replaceAll(':', '-');
  return (
    <span
      class="original"
      title="Drag the original into ComfyUI, or into a folder"
      onPointerEnter={({ pointerType }) => setWanted(pointerType !== 'touch')}
    >
      <Thumbnail sessionId={sessionId} iteration={iteration} />
      {url && (
        <img
          src={url}
          alt=""
          onDragStart={({ dataTransfer }) =>
            dataTransfer?.setData('DownloadURL', [iteration.mimeType, name, url].join(':'))
          }
        />
      )}
      <Grip aria-hidden />
    </span>
  );
}
