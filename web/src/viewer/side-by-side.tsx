import { useRef } from 'preact/hooks';
import { useSize } from '../controls/use-size.js';
import { Layer, type PositionedIteration } from './layer.js';
import { Pane } from './pane.js';
import type { ZoomControls } from './use-zoom.js';

export interface PairProps {
  a: PositionedIteration;
  b: PositionedIteration;
  zoomControls: ZoomControls;
}

/** How much larger the pictures must come out before one goes above the other. */
const WORTH_STACKING = 1.3;

export function SideBySide({ a, b, zoomControls }: PairProps) {
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const aspect = zoomControls.frame.width / zoomControls.frame.height;
  const beside = Math.min(width / 2, height * aspect);
  const stacked = Math.min(width, (height / 2) * aspect);
  return (
    <div ref={element} class="side-by-side" data-stacked={stacked > beside * WORTH_STACKING}>
      <Pane label="Picture A" zoomControls={zoomControls}>
        <Layer {...a} side="a" />
      </Pane>
      <Pane label="Picture B" zoomControls={zoomControls}>
        <Layer {...b} side="b" />
      </Pane>
    </div>
  );
}
