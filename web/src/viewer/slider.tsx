import { ChevronsLeftRight } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { Layer } from './layer.js';
import { Pane } from './pane.js';
import type { PairProps } from './side-by-side.js';
import { clamp } from './zoom.js';

const KEY_MOVES: Record<string, number> = {
  ArrowLeft: -2,
  ArrowDown: -2,
  ArrowRight: 2,
  ArrowUp: 2,
  Home: -100,
  End: 100,
};

export function Slider({ a, b, ...zooming }: PairProps) {
  const [percent, setPercent] = useState(50);
  const element = useRef<HTMLDivElement>(null);

  function follow({ clientX, buttons }: PointerEvent): void {
    const box = element.current?.getBoundingClientRect();
    if (box && buttons === 1) setPercent(clamp(((clientX - box.left) / box.width) * 100, 0, 100));
  }
  // Once zoomed, a drag on the picture pans it, and only the handle moves the divider.
  const anywhere = zooming.zoom.scale <= 1 ? follow : undefined;

  return (
    <div
      ref={element}
      class="slider"
      style={{ '--divider': `${percent}%` }}
      onPointerDown={anywhere}
      onPointerMove={anywhere}
    >
      <Pane label="A left of the divider, B right of it" {...zooming}>
        <Layer {...a} side="a" />
        <Layer {...b} side="b" />
      </Pane>
      <div
        class="divider"
        role="slider"
        tabIndex={0}
        aria-label="Divider"
        aria-valuenow={Math.round(percent)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
        }}
        onKeyDown={(event) => {
          const move = KEY_MOVES[event.key];
          if (move === undefined) return;
          event.preventDefault();
          setPercent((now) => clamp(now + move, 0, 100));
        }}
      >
        <span>
          <ChevronsLeftRight aria-hidden />
        </span>
      </div>
    </div>
  );
}
