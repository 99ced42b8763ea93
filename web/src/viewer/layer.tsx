import { ImageOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ComparedIteration } from '../api/types.js';
import { type Side, SideTag } from '../controls/side-tag.js';

/** With neither field, it is still loading. */
export interface Picture {
  url?: string;
  /** Why there is none. */
  absence?: string;
}

export interface Shown {
  iteration: ComparedIteration;
  picture: Picture;
}

export const NO_PICTURE: Picture = { absence: 'Recorded without a picture' };

interface Props {
  picture: Picture;
  alt: string;
  /** Drawn over the picture, and zoomed with it. */
  children?: ComponentChildren;
}

export function ZoomedPicture({ picture: { url, absence }, alt, children }: Props) {
  if (url) {
    return (
      <div class="canvas">
        <img src={url} alt={alt} draggable={false} />
        {children}
      </div>
    );
  }
  return (
    <div class="status">
      {absence ? <ImageOff aria-hidden /> : <span class="spinner" />}
      <p>{absence ?? 'Loading the picture…'}</p>
    </div>
  );
}

export function Layer({ iteration, picture, side }: Shown & { side?: Side }) {
  return (
    <div class="layer" data-side={side}>
      <ZoomedPicture picture={picture} alt={`Iteration ${iteration.index}`} />
      {side && (
        <span class="caption">
          <SideTag side={side} />#{iteration.index}
        </span>
      )}
    </div>
  );
}
