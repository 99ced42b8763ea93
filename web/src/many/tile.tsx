import { X } from 'lucide-preact';
import type { Caption } from '../../../src/comparison/many/captions.js';
import { useImage } from '../api/use-picture.js';
import { IconButton } from '../controls/icon-button.js';
import { RatingMark } from '../controls/rating-mark.js';
import { SMALL } from '../controls/thumbnail.js';
import { sessionView } from '../routes.js';
import { type Picture, ZoomedPicture } from '../viewer/layer.js';
import { Pane } from '../viewer/pane.js';
import type { Zooming } from '../viewer/use-zoom.js';
import type { Box } from '../viewer/zoom.js';
import type { Member } from './use-lineup.js';

interface Props {
  member: Member;
  caption: Caption;
  box?: Box;
  zooming: Zooming;
  onDrop?: () => void;
}

const [MEDIUM, LARGEST] = [1024, 4096];

/** No more pixels than are drawn: sixteen large originals would take a gigabyte once decoded. */
function useSharpEnough({ sessionId, iteration }: Member, drawnSide: number): Picture {
  const side = Math.max(iteration.dimensions.width, iteration.dimensions.height);
  const wantsFull = drawnSide > (side > 2 * MEDIUM ? MEDIUM : SMALL);
  const wantsMedium = side > 2 * MEDIUM && drawnSide > SMALL;
  const small = useImage(sessionId, iteration, SMALL);
  const medium = useImage(sessionId, wantsMedium ? iteration : undefined, MEDIUM);
  const full = useImage(
    sessionId,
    wantsFull ? iteration : undefined,
    side > LARGEST ? LARGEST : undefined,
  );
  return [full, medium].find(({ url }) => url) ?? small;
}

export function Tile({ member, caption: { heading, lines }, box, zooming, onDrop }: Props) {
  const { sessionId, index, iteration } = member;
  const { width, height } = zooming.view;
  const picture = useSharpEnough(member, Math.max(width, height) * devicePixelRatio);
  return (
    <figure class="many-tile">
      <Pane label={`Picture ${heading}`} zooming={zooming}>
        <div class="layer">
          <ZoomedPicture
            picture={picture}
            box={box}
            alt={`Iteration ${heading.replace('#', '')}`}
          />
        </div>
      </Pane>
      <figcaption>
        <div class="many-heading">
          <a href={sessionView(sessionId, { b: index })} title="Open it alone">
            {heading}
          </a>
          <RatingMark rating={iteration.rating} />
          <span class="many-labels">
            {iteration.labels.map((label) => (
              <span key={label} class="chip">
                {label}
              </span>
            ))}
          </span>
          {onDrop && <IconButton icon={X} label={`Leave out ${heading}`} onClick={onDrop} />}
        </div>
        {lines.map(({ name, text }, at) => (
          <p key={at} title={`${name}: ${text}`}>
            <bdi class="quiet">{name}</bdi> <bdi>{text}</bdi>
          </p>
        ))}
      </figcaption>
    </figure>
  );
}
