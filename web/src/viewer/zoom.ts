export interface Point {
  x: number;
  y: number;
}

/** Offsets are shares of a pane, from its centre, so that one zoom fits panes of any size. */
export interface Zoom extends Point {
  scale: number;
}

export const FIT: Zoom = { scale: 1, x: 0, y: 0 };
export const MOST_SCALE = 32;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export function panned({ scale, x, y }: Zoom, by: Point): Zoom {
  const reach = Math.max(0, scale - 1) / 2;
  return { scale, x: clamp(x + by.x, -reach, reach), y: clamp(y + by.y, -reach, reach) };
}

/** What lies under `about` stays under it. Only a small picture's actual size is below the fit. */
export function scaled(zoom: Zoom, factor: number, about: Point = { x: 0, y: 0 }): Zoom {
  const scale = clamp(zoom.scale * factor, Math.min(1, zoom.scale), MOST_SCALE);
  const shrink = 1 - scale / zoom.scale;
  return panned(
    { ...zoom, scale },
    { x: (about.x - zoom.x) * shrink, y: (about.y - zoom.y) * shrink },
  );
}

/** The scale at which a picture that is fitted into its box is drawn at its own size. */
export const actualScale = (picture: HTMLImageElement): number =>
  Math.max(
    picture.naturalWidth / picture.offsetWidth,
    picture.naturalHeight / picture.offsetHeight,
  );
