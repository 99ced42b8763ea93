import { ImageOff } from 'lucide-preact';
import { type Pictured, useImage } from '../api/use-picture.js';

/** The service stores previews of this size. */
export const SMALL = 256;
export const COVER = 512;

interface Props {
  sessionId: string;
  iteration?: Pictured;
  size?: number;
}

export function Thumbnail({ sessionId, iteration, size = SMALL }: Props) {
  const { url, absence } = useImage(sessionId, iteration, size);
  return (
    <span class="thumbnail">
      {url ? (
        <img key={url} src={url} alt="" draggable={false} />
      ) : (
        iteration && absence && <ImageOff aria-hidden />
      )}
    </span>
  );
}
