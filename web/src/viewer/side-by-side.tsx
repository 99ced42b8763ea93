import { useRef } from 'preact/hooks';
import { useSize } from '../controls/use-size.js';
import { Layer, type Placed } from './layer.js';
import { Pane } from './pane.js';
import type { Zooming } from './use-zoom.js';

export interface PairProps {
  a: Placed;
  b: Placed;
  zooming: Zooming;
}

/** How much larger the pictures must come out before one goes above the other. */
const WORTH_STACKING = 1.3;

export function SideBySide({ a, b, zooming }: PairProps) {
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const aspect = zooming.frame.width / zooming.frame.height;
  const beside = Math.min(width / 2, height * aspect);
  const stacked = Math.min(width, (height / 2) * aspect);
  return (
    <div ref={element} class="side-by-side" data-stacked={stacked > beside * WORTH_STACKING}>
      <Pane label="Picture A" zooming={zooming}>
        <Layer {...a} side="a" />
      </Pane>
      <Pane label="Picture B" zooming={zooming}>
        <Layer {...b} side="b" />
      </Pane>
    </div>
  );
}
