import { ImageOff } from 'lucide-preact';
import { useImage, type ImageRef } from '../api/use-picture.js';

/** The service stores previews of this size. */
export const THUMBNAIL_SIZE = 256;
export const COVER_SIZE = 512;

interface Props {
  sessionId: string;
  iteration?: ImageRef;
  size?: number;
  /** Why the iteration itself could not be read. */
  error?: Error;
}

export function Thumbnail({ sessionId, iteration, size = THUMBNAIL_SIZE, error }: Props) {
  const { url, missingReason } = useImage(sessionId, iteration, size);
  const reason = iteration ? missingReason : error?.message;
  return (
    <span class="thumbnail" title={reason}>
      {url ? (
        <img key={url} src={url} alt="" draggable={false} />
      ) : (
        reason && <ImageOff aria-hidden />
      )}
    </span>
  );
}
