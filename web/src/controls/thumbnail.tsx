import { ImageOff } from 'lucide-preact';
import { useImage, type ImageRef } from '../api/use-picture.js';

/** The service stores previews of this size. */
export const THUMBNAIL_SIZE = 256;
export const COVER_SIZE = 512;

interface Props {
  sessionId: string;
  iteration?: ImageRef;
  size?: number;
}

export function Thumbnail({ sessionId, iteration, size = THUMBNAIL_SIZE }: Props) {
  const { url, missingReason } = useImage(sessionId, iteration, size);
  return (
    <span class="thumbnail">
      {url ? (
        <img key={url} src={url} alt="" draggable={false} />
      ) : (
        iteration && missingReason && <ImageOff aria-hidden />
      )}
    </span>
  );
}
