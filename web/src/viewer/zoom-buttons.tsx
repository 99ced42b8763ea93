import { Minus, Plus } from 'lucide-preact';
import { IconButton } from '../controls/icon-button.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import type { ZoomControls } from './use-zoom.js';
import { MAX_SCALE } from './zoom.js';

const STEP = 1.5;

export function ZoomButtons({ zoomControls }: { zoomControls: ZoomControls }) {
  const { view, isActualSize, zoomBy, fit, showActualSize } = zoomControls;
  const zoomIn = (): void => zoomBy(STEP);
  const zoomOut = (): void => zoomBy(1 / STEP);
  useShortcuts({ z: showActualSize, '+': zoomIn, '=': zoomIn, '-': zoomOut, '0': fit });
  return (
    <>
      <IconButton icon={Minus} label="Zoom out" disabled={view.scale <= 1} onClick={zoomOut} />
      <button type="button" class="zoom-level" title="Fit (0)" onClick={fit}>
        {view.scale === 1 ? 'Fit' : `${view.scale.toFixed(1)}×`}
      </button>
      <IconButton icon={Plus} label="Zoom in" disabled={view.scale >= MAX_SCALE} onClick={zoomIn} />
      <button
        type="button"
        class="zoom-level"
        title="Actual size (z)"
        aria-pressed={isActualSize}
        onClick={showActualSize}
      >
        1:1
      </button>
    </>
  );
}

export function TruePixelsButton({
  isOn,
  onSwitch,
}: {
  isOn: boolean;
  onSwitch: (isOn: boolean) => void;
}) {
  useShortcuts({ t: () => onSwitch(!isOn) });
  return (
    <button
      type="button"
      class="zoom-level"
      title="Draw a smaller picture smaller (t)"
      aria-pressed={isOn}
      onClick={() => onSwitch(!isOn)}
    >
      True pixels
    </button>
  );
}
