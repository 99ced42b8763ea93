import type { ComponentChildren, TargetedMouseEvent, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize } from '../controls/use-size.js';
import type { ZoomControls } from './use-zoom.js';
import type { Point } from './zoom.js';

const WHEEL_PIXELS_PER_DOUBLING = 240;
const DOUBLE_CLICK_SCALE = 3;
/** Enlarged this much, a picture's pixels are drawn as squares. */
const PIXELATED_FROM = 4;
const KEY_STEP = 0.1;
const KEY_PANS: Record<string, Point> = {
  ArrowLeft: { x: KEY_STEP, y: 0 },
  ArrowRight: { x: -KEY_STEP, y: 0 },
  ArrowUp: { x: 0, y: KEY_STEP },
  ArrowDown: { x: 0, y: -KEY_STEP },
};

function pointOf({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** In a chat, or on a page that scrolls, the plain wheel is for scrolling. */
const isWheelFree = (): boolean =>
  window === window.top && document.documentElement.scrollHeight <= innerHeight;

interface Props {
  label: string;
  zoomControls: ZoomControls;
  /**
   * Takes the drags that start on a `data-handle`, and all drags while there is nothing to pan.
   * `move` gives the handle's new place from its old one, in shares of the pane's width.
   */
  onSlide?: (move: (share: number) => number) => void;
  children: ComponentChildren;
}

/** A window on pictures, zoomed and panned by mouse, touch or keys. */
export function Pane({ label, zoomControls, onSlide, children }: Props) {
  const { view, frame, setPaneSize, zoomBy, panBy, fit } = zoomControls;
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  useLayoutEffect(() => {
    if (size.width > 0) setPaneSize(size);
  }, [size, setPaneSize]);
  const pointers = useRef(new Map<number, Point>());
  const isSliding = useRef(false);
  const isZoomed = view.scale > 1;

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    const point = pointOf(event);
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.current.set(event.pointerId, point);
    const isOnHandle = event.target instanceof Element && event.target.closest('[data-handle]');
    isSliding.current = pointers.current.size === 1 && (Boolean(isOnHandle) || !isZoomed);
    // A finger may be the start of a pinch or a scroll, so nothing jumps to it.
    if (isSliding.current && !isOnHandle && event.pointerType !== 'touch') {
      onSlide?.(() => point.x / size.width);
    }
  }

  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    const from = pointers.current.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    const [, other] = [...pointers.current].find(([id]) => id !== event.pointerId) ?? [];
    pointers.current.set(event.pointerId, to);
    if (other) zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    else if (isSliding.current) onSlide?.((share) => share + (to.x - from.x) / size.width);
    else panBy({ x: to.x - from.x, y: to.y - from.y });
  }

  const release = ({ pointerId }: PointerEvent): boolean => pointers.current.delete(pointerId);

  return (
    <div
      ref={element}
      class="pane"
      role="group"
      aria-label={label}
      tabIndex={isZoomed ? 0 : -1}
      data-zoomed={isZoomed}
      data-pixels={view.width / frame.width >= PIXELATED_FROM}
      style={{
        '--x': `${view.x}px`,
        '--y': `${view.y}px`,
        '--width': `${view.width}px`,
        '--height': `${view.height}px`,
      }}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
      onDblClick={(event) =>
        isZoomed ? fit() : zoomBy(DOUBLE_CLICK_SCALE / view.scale, pointOf(event))
      }
      onWheel={(event) => {
        if (!event.ctrlKey && !event.metaKey && !isWheelFree()) return;
        event.preventDefault();
        zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), pointOf(event));
      }}
      onKeyDown={(event) => {
        const step = KEY_PANS[event.key];
        if (!step || event.defaultPrevented || !isZoomed) return;
        event.preventDefault();
        panBy({ x: step.x * size.width, y: step.y * size.height });
      }}
    >
      {children}
    </div>
  );
}
