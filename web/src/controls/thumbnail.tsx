import { ImageOff } from 'lucide-preact';
import { type Pictured, useImage } from '../api/use-picture.js';

export const SMALL = 160;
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
        <img src={url} alt="" draggable={false} />
      ) : (
        iteration && absence && <ImageOff aria-hidden />
      )}
    </span>
  );
}
