export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/**
 * `x` and `y` give the middle of the view, in shares of the frame that holds the pictures. So one
 * zoom shows the same spot in panes of any size and shape.
 */
export interface Zoom extends Point {
  /** A multiple of the size that fits, or one CSS pixel for each unit of the frame. */
  scale: number | 'actual';
}

/** A zoom as one pane shows it: the frame's box in the pane, in CSS pixels. */
export interface View extends Box {
  scale: number;
}

export interface Stage {
  frame: Size;
  pane: Size;
}

export const FIT: Zoom = { scale: 1, x: 0.5, y: 0.5 };
export const MAX_SCALE = 32;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** A narrow pane has no room to spare around its picture. */
const marginOf = ({ width }: Size): number => clamp(Math.round(width / 50) - 6, 0, 12);

export function viewOf(zoom: Zoom, { frame, pane }: Stage): View {
  const margin = marginOf(pane);
  const room = (length: number): number => Math.max(1, length - 2 * margin);
  const fitted = Math.min(room(pane.width) / frame.width, room(pane.height) / frame.height);
  const scale = zoom.scale === 'actual' ? 1 / fitted : zoom.scale;
  const [width, height] = [frame.width * fitted * scale, frame.height * fitted * scale];
  const start = (spot: number, length: number, paneLength: number): number =>
    length <= room(paneLength)
      ? (paneLength - length) / 2
      : clamp(paneLength / 2 - spot * length, paneLength - margin - length, margin);
  const [x, y] = [start(zoom.x, width, pane.width), start(zoom.y, height, pane.height)];
  return { scale, width, height, x, y };
}

export function panned(zoom: Zoom, stage: Stage, by: Point): Zoom {
  const { x, y, width, height } = viewOf(zoom, stage);
  return {
    scale: zoom.scale,
    x: (stage.pane.width / 2 - x - by.x) / width,
    y: (stage.pane.height / 2 - y - by.y) / height,
  };
}

/** Zooms around the point `about`. It stops at the size that fits, or at 1:1 if that is smaller. */
export function scaled(zoom: Zoom, stage: Stage, factor: number, about?: Point): Zoom {
  const view = viewOf(zoom, stage);
  const limits = [Math.min(1, view.scale), Math.max(MAX_SCALE, view.scale)] as const;
  const scale = clamp(view.scale * factor, ...limits);
  const growth = scale / view.scale;
  const middle = { x: stage.pane.width / 2, y: stage.pane.height / 2 };
  const { x, y } = about ?? middle;
  return {
    scale,
    x: (x - view.x + (middle.x - x) / growth) / view.width,
    y: (y - view.y + (middle.y - y) / growth) / view.height,
  };
}
