import { useRef } from 'preact/hooks';
import { useSize } from '../controls/use-size.js';
import { Layer, type Shown } from './layer.js';
import { Pane, type Zooming } from './pane.js';

export interface PairProps extends Zooming {
  a: Shown;
  b: Shown;
}

/** How much larger the pictures must come out before one goes above the other. */
const WORTH_STACKING = 1.3;

export function SideBySide({ a, b, ...zooming }: PairProps) {
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const aspect = b.iteration.dimensions.width / b.iteration.dimensions.height;
  const beside = Math.min(width / 2, height * aspect);
  const stacked = Math.min(width, (height / 2) * aspect);
  return (
    <div ref={element} class="side-by-side" data-stacked={stacked > beside * WORTH_STACKING}>
      <Pane label="Picture A" {...zooming}>
        <Layer {...a} side="a" />
      </Pane>
      <Pane label="Picture B" {...zooming}>
        <Layer {...b} side="b" />
      </Pane>
    </div>
  );
}
