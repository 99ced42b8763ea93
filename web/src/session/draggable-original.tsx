import { Grip } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { callApi } from '../api/request.js';
import type { Iteration } from '../api/types.js';
import { useImage } from '../api/use-picture.js';
import { Thumbnail } from '../controls/thumbnail.js';
import { originalName } from './actions.js';

/**
 * On X11, Chromium sends a dragged file of this size in pieces, and another Chromium process takes
 * the four bytes that announce them for the file. Such a picture travels as a link instead.
 */
const MAX_FILE_BYTES = /X11; Linux.+Chrome/.test(navigator.userAgent) ? 1024 * 1024 : Infinity;

/**
 * A thumbnail with the original lying over it. A browser hands a dragged picture's own bytes to the
 * page that it is dropped on, so ComfyUI finds the workflow in them; a preview has none.
 */
export function DraggableOriginal(props: { sessionId: string; iteration: Iteration }) {
  const { sessionId, iteration } = props;
  const [isWanted, setWanted] = useState(false);
  const [link, setLink] = useState<{ hash: string | null; url: string }>();
  const { url } = useImage(sessionId, isWanted ? iteration : undefined);
  if (!iteration.imageHash) return null;
  // `DownloadURL` separates its parts with colons.
  const name = originalName(sessionId, iteration).replaceAll(':', '-');

  // A drag cannot wait for a request, so the link is made when the pointer arrives.
  async function prepare({ pointerType }: PointerEvent): Promise<void> {
    setWanted(pointerType !== 'touch');
    if (MAX_FILE_BYTES === Infinity) return;
    const path = `/drag/${sessionId}/${iteration.index}`;
    const token = await callApi<string>(path).catch(() => undefined);
    const address = `${location.origin}${path}/${token}/${encodeURIComponent(name)}`;
    setLink(token ? { hash: iteration.imageHash, url: address } : undefined);
  }

  function startDrag({ dataTransfer }: DragEvent): void {
    if (!dataTransfer) return;
    if (
      link?.hash === iteration.imageHash &&
      (dataTransfer.files[0]?.size ?? 0) >= MAX_FILE_BYTES
    ) {
      dataTransfer.items.clear();
      dataTransfer.setData('text/uri-list', link.url);
    }
    dataTransfer.setData('DownloadURL', [iteration.mimeType, name, url].join(':'));
  }

  return (
    <span
      class="original"
      title="Drag the original into ComfyUI, or into a folder"
      onPointerEnter={(event) => void prepare(event)}
      onPointerDown={(event) => void prepare(event)}
    >
      <Thumbnail sessionId={sessionId} iteration={iteration} />
      {url && <img src={url} alt="" onDragStart={startDrag} />}
      <Grip aria-hidden />
    </span>
  );
}
