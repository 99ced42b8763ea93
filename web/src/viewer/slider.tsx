import { ChevronsLeftRight } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Layer } from './layer.js';
import { Pane } from './pane.js';
import type { PairProps } from './side-by-side.js';
import { clamp } from './zoom.js';

const KEY_MOVES: Record<string, number> = {
  ArrowLeft: -0.02,
  ArrowDown: -0.02,
  ArrowRight: 0.02,
  ArrowUp: 0.02,
  Home: -1,
  End: 1,
};

export function Slider({ a, b, zoomControls }: PairProps) {
  const [share, setShare] = useState(0.5);
  const slide = (move: (from: number) => number): void => setShare((now) => clamp(move(now), 0, 1));

  return (
    <div class="slider" style={{ '--divider': `${share * 100}%` }}>
      <Pane
        label="A left of the divider, B right of it"
        zoomControls={zoomControls}
        onSlide={slide}
      >
        <Layer {...a} side="a" />
        <Layer {...b} side="b" />
        <div
          class="divider"
          role="slider"
          tabIndex={0}
          aria-label="Divider"
          aria-valuenow={Math.round(share * 100)}
          data-handle
          onKeyDown={(event) => {
            const move = KEY_MOVES[event.key];
            if (move === undefined) return;
            event.preventDefault();
            slide((now) => now + move);
          }}
        >
          <span>
            <ChevronsLeftRight aria-hidden />
          </span>
        </div>
      </Pane>
    </div>
  );
}
