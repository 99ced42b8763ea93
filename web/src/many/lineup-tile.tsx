import { StickyNote, X } from 'lucide-preact';
import type { Caption } from '../../../src/images/drawing/captioned-sheet.js';
import { useImage } from '../api/use-picture.js';
import { IconButton } from '../controls/icon-button.js';
import { RatingMark } from '../controls/rating-mark.js';
import { THUMBNAIL_SIZE } from '../controls/thumbnail.js';
import { timelineUrl } from '../routes.js';
import { useSessionName } from '../session/use-session-name.js';
import { ZoomedPicture, type PictureState } from '../viewer/layer.js';
import { Pane } from '../viewer/pane.js';
import type { ZoomControls } from '../viewer/use-zoom.js';
import type { Box } from '../viewer/zoom.js';
import type { LineupItem } from './use-lineup.js';

interface Props {
  member: LineupItem;
  lines: Caption['lines'];
  /** For a line-up across sessions. */
  namesSession: boolean;
  box?: Box;
  zoomControls: ZoomControls;
  onDrop?: () => void;
}

const [MEDIUM, LARGEST] = [1024, 4096];

/** No more pixels than are drawn: sixteen large originals would take a gigabyte once decoded. */
function usePictureForSize({ sessionId, iteration }: LineupItem, drawnSide: number): PictureState {
  const side = Math.max(iteration.dimensions.width, iteration.dimensions.height);
  const wantsFull = drawnSide > (side > 2 * MEDIUM ? MEDIUM : THUMBNAIL_SIZE);
  const wantsMedium = side > 2 * MEDIUM && drawnSide > THUMBNAIL_SIZE;
  const small = useImage(sessionId, iteration, THUMBNAIL_SIZE);
  const medium = useImage(sessionId, wantsMedium ? iteration : undefined, MEDIUM);
  const full = useImage(
    sessionId,
    wantsFull ? iteration : undefined,
    side > LARGEST ? LARGEST : undefined,
  );
  return [full, medium].find(({ url }) => url) ?? small;
}

export function LineupTile({ member, lines, namesSession, box, zoomControls, onDrop }: Props) {
  const { sessionId, index, note, iteration } = member;
  const sessionName = useSessionName(namesSession ? sessionId : undefined);
  const heading = `${sessionName ?? ''} #${index}`.trimStart();
  const { width, height } = zoomControls.view;
  const picture = usePictureForSize(member, Math.max(width, height) * devicePixelRatio);
  return (
    <figure class="many-tile">
      <Pane label={`Picture ${heading}`} zoomControls={zoomControls}>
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
          <a href={timelineUrl(sessionId, { b: index })} title="Open it alone">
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
        {note && (
          <div class="tile-line" data-note="true" dir="auto" title={note}>
            <StickyNote role="img" aria-label="Note:" />
            {note}
          </div>
        )}
      </figcaption>
    </figure>
  );
}
