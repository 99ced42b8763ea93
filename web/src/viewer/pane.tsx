import type { ComponentChildren, TargetedMouseEvent, TargetedPointerEvent } from 'preact';
import { type Dispatch, type StateUpdater, useRef } from 'preact/hooks';
import { FIT, panned, type Point, scaled, type Zoom } from './zoom.js';

export interface Zooming {
  zoom: Zoom;
  setZoom: Dispatch<StateUpdater<Zoom>>;
}

const WHEEL_PIXELS_PER_DOUBLING = 240;
const KEY_STEP = 0.1;
const KEY_PANS: Record<string, Point> = {
  ArrowLeft: { x: KEY_STEP, y: 0 },
  ArrowRight: { x: -KEY_STEP, y: 0 },
  ArrowUp: { x: 0, y: KEY_STEP },
  ArrowDown: { x: 0, y: -KEY_STEP },
};

function pointOf({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: (clientX - left) / width - 0.5, y: (clientY - top) / height - 0.5 };
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** In a chat, or on a page that scrolls, the plain wheel is for scrolling. */
const isWheelFree = (): boolean =>
  window === window.top && document.documentElement.scrollHeight <= innerHeight;

interface Props extends Zooming {
  label: string;
  children: ComponentChildren;
}

/** A window on pictures, zoomed and panned by mouse, touch or keys. */
export function Pane({ label, zoom, setZoom, children }: Props) {
  const pointers = useRef(new Map<number, Point>());
  const isZoomed = zoom.scale > 1;

  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    const from = pointers.current.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    const [, other] = [...pointers.current].find(([id]) => id !== event.pointerId) ?? [];
    pointers.current.set(event.pointerId, to);
    setZoom((now) =>
      other
        ? scaled(now, distance(to, other) / (distance(from, other) || 1), other)
        : panned(now, { x: to.x - from.x, y: to.y - from.y }),
    );
  }

  return (
    <div
      class="pane"
      role="group"
      aria-label={label}
      tabIndex={isZoomed ? 0 : undefined}
      data-zoomed={isZoomed}
      data-pixels={zoom.scale >= 6}
      style={{ '--scale': zoom.scale, '--x': zoom.x, '--y': zoom.y }}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        pointers.current.set(event.pointerId, pointOf(event));
      }}
      onPointerMove={drag}
      onLostPointerCapture={(event) => pointers.current.delete(event.pointerId)}
      onDblClick={(event) => setZoom(isZoomed ? FIT : scaled(FIT, 3, pointOf(event)))}
      onWheel={(event) => {
        if (!event.ctrlKey && !event.metaKey && !isWheelFree()) return;
        event.preventDefault();
        const about = pointOf(event);
        setZoom((now) => scaled(now, 2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), about));
      }}
      onKeyDown={(event) => {
        const step = KEY_PANS[event.key];
        if (!step || event.defaultPrevented || !isZoomed) return;
        event.preventDefault();
        setZoom((now) => panned(now, step));
      }}
    >
      {children}
    </div>
  );
}
