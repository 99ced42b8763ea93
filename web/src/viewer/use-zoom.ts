import { useState } from 'preact/hooks';
import { FIT, panned, scaled, viewOf, type Point, type Size, type View } from './zoom.js';

/** One zoom for any number of panes of one size. */
export interface ZoomControls {
  view: View;
  frame: Size;
  isActualSize: boolean;
  setPaneSize: (size: Size) => void;
  /** Points are in CSS pixels, from a pane's corner. */
  zoomBy: (factor: number, about?: Point) => void;
  panBy: (step: Point) => void;
  fit: () => void;
  showActualSize: () => void;
}

export function useZoom(frame: Size): ZoomControls {
  const [zoom, setZoom] = useState(FIT);
  const [pane, setPaneSize] = useState({ width: 0, height: 0 });
  const stage = { frame, pane };
  return {
    view: viewOf(zoom, stage),
    frame,
    isActualSize: zoom.scale === 'actual',
    setPaneSize,
    zoomBy: (factor, about) => setZoom((now) => scaled(now, stage, factor, about)),
    panBy: (step) => setZoom((now) => panned(now, stage, step)),
    fit: () => setZoom(FIT),
    showActualSize: () => setZoom((now) => ({ ...scaled(now, stage, 1), scale: 'actual' })),
  };
}
