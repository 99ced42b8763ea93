import type { Visual } from '../api/types.js';
import { ZoomedPicture, type PictureState } from './layer.js';
import { Pane } from './pane.js';
import type { ZoomControls } from './use-zoom.js';
import type { Box } from './zoom.js';

export interface HeatMapData {
  picture: PictureState;
  visual?: Visual;
}

const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 3 });

export function HeatMap({
  picture,
  visual,
  box,
  zoomControls,
}: HeatMapData & { box?: Box; zoomControls: ZoomControls }) {
  return (
    <div class="heat-map">
      <Pane label="Changed pixels" zoomControls={zoomControls}>
        <div class="layer">
          <ZoomedPicture
            picture={picture}
            box={box}
            alt="Heat map of the pixels that changed from A to B"
          >
            {visual && (
              <svg viewBox={`0 0 ${visual.width} ${visual.height}`} aria-hidden>
                {visual.regions.map(({ x, y, width, height }, at) => (
                  <rect key={at} x={x} y={y} width={width} height={height} />
                ))}
              </svg>
            )}
          </ZoomedPicture>
        </div>
      </Pane>
      {visual && (
        <p class="figures">
          <span>
            <b>{PERCENT.format(visual.changedRatio)}</b> of pixels changed
          </span>
          <span>
            SSIM <b>{visual.ssim.toFixed(3)}</b>
          </span>
          <span>
            slight <i class="heat-scale" /> large
          </span>
          {visual.note && <span>{visual.note}</span>}
        </p>
      )}
    </div>
  );
}
