import { ImageOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ComparedIteration } from '../api/types.js';
import { SideTag, type Side } from '../controls/side-tag.js';
import type { Box, Size } from './zoom.js';

/** With no `url` or `missingReason`, it is still loading. */
export interface PictureState {
  url?: string;
  /** Why there is no picture. */
  missingReason?: string;
  /** Given with an original, whose pixels may not be the dimensions that were recorded. */
  size?: Size;
}

export interface ShownIteration {
  iteration: ComparedIteration;
  picture: PictureState;
  /** Given when the two sides lie in different sessions. */
  sessionName?: string;
}

export interface PositionedIteration extends ShownIteration {
  /** In shares of the frame. Without it, the picture fills the frame. */
  box?: Box;
}

export const sizeOf = ({ iteration, picture }: ShownIteration): Size =>
  picture.size ?? iteration.dimensions;

export const NO_PICTURE: PictureState = { missingReason: 'Recorded without a picture' };

interface Props {
  picture: PictureState;
  box?: Box;
  alt: string;
  /** Drawn over the picture, and zoomed with it. */
  children?: ComponentChildren;
}

const percent = (share: number): string => `${share * 100}%`;

const styleOf = ({ x, y, width, height }: Box) => ({
  left: percent(x),
  top: percent(y),
  width: percent(width),
  height: percent(height),
});

export function ZoomedPicture({ picture: { url, missingReason }, box, alt, children }: Props) {
  if (url) {
    return (
      <div class="canvas">
        <div style={box && styleOf(box)}>
          {/* An element that is used again would show its last picture until the next is decoded. */}
          <img key={alt} src={url} alt={alt} draggable={false} />
          {children}
        </div>
      </div>
    );
  }
  return (
    <div class="status">
      {missingReason ? <ImageOff aria-hidden /> : <span class="spinner" />}
      <p>{missingReason ?? 'Loading the picture…'}</p>
    </div>
  );
}

export function Layer(props: PositionedIteration & { side?: Side }) {
  const { iteration, picture, sessionName, box, side } = props;
  return (
    <div class="layer" data-side={side}>
      <ZoomedPicture picture={picture} box={box} alt={`Iteration ${iteration.index}`} />
      {side && (
        <span class="caption">
          <SideTag side={side} />
          {sessionName && <bdi>{sessionName}</bdi>}#{iteration.index}
        </span>
      )}
    </div>
  );
}
