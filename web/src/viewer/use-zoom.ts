import { useState } from 'preact/hooks';
import { FIT, panned, scaled, viewOf, type Point, type Size } from './zoom.js';

export type ZoomControls = ReturnType<typeof useZoom>;

/** One zoom for any number of panes of one size. Points are in CSS pixels, from a pane's corner. */
export function useZoom(frame: Size) {
  const [zoom, setZoom] = useState(FIT);
  const [pane, setPaneSize] = useState({ width: 0, height: 0 });
  const stage = { frame, pane };
  return {
    view: viewOf(zoom, stage),
    frame,
    isActualSize: zoom.scale === 'actual',
    setPaneSize,
    zoomBy: (factor: number, about?: Point) => setZoom((now) => scaled(now, stage, factor, about)),
    panBy: (step: Point) => setZoom((now) => panned(now, stage, step)),
    fit: () => setZoom(FIT),
    showActualSize: () => setZoom((now) => ({ ...scaled(now, stage, 1), scale: 'actual' })),
  };
}
