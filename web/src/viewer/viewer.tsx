import { Columns2, Flame, Minus, Plus, SquareSplitHorizontal, Zap } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { IconButton } from '../controls/icon-button.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { Flicker } from './flicker.js';
import { type Heat, HeatMap } from './heat-map.js';
import { Layer, type Shown } from './layer.js';
import { type Mode, MODES } from './modes.js';
import { Pane } from './pane.js';
import { SideBySide } from './side-by-side.js';
import { Slider } from './slider.js';
import { actualScale, FIT, MOST_SCALE, scaled } from './zoom.js';

const BUTTONS = {
  'side-by-side': { name: 'Side by side', Icon: Columns2 },
  slider: { name: 'Slider', Icon: SquareSplitHorizontal },
  flicker: { name: 'Flicker', Icon: Zap },
  'heat-map': { name: 'Heat map', Icon: Flame },
};
const ZOOM_STEP = 1.5;
/** Pictures wider than this are given the height to go one above the other. */
const STACKS_ON_A_PHONE = 1.25;

interface Props {
  /** Without it, B is shown alone. */
  a?: Shown;
  b: Shown;
  heat: Heat;
  mode: Mode;
  onMode: (mode: Mode) => void;
  /** More for the toolbar. */
  children?: ComponentChildren;
}

/** Two pictures in four ways, under one zoom. It loads nothing, so the MCP App can use it too. */
export function Viewer({ a, b, heat, mode, onMode, children }: Props) {
  const [zoom, setZoom] = useState(FIT);
  const aspect = b.iteration.dimensions.width / b.iteration.dimensions.height;
  const zooming = { zoom, setZoom };
  const zoomIn = (): void => setZoom((now) => scaled(now, ZOOM_STEP));
  const zoomOut = (): void => setZoom((now) => scaled(now, 1 / ZOOM_STEP));
  const fit = (): void => setZoom(FIT);
  const stage = useRef<HTMLDivElement>(null);
  function showActualSize(): void {
    // B's picture is the last, in every mode.
    const picture = Array.from(stage.current?.querySelectorAll('img') ?? []).at(-1);
    if (!picture?.naturalWidth) return;
    const scale = actualScale(picture);
    setZoom((now) => (scale < 1 ? { ...FIT, scale } : scaled(now, scale / now.scale)));
  }
  useShortcuts({
    z: showActualSize,
    ...(a && Object.fromEntries(MODES.map((each, at) => [at + 1, () => onMode(each)]))),
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    '0': fit,
  });

  return (
    <section class="viewer" aria-label="Pictures" style={{ '--aspect': aspect }}>
      <div ref={stage} class="stage" data-mode={a && mode} data-wide={aspect > STACKS_ON_A_PHONE}>
        {!a && (
          <Pane label="Picture" {...zooming}>
            <Layer {...b} />
          </Pane>
        )}
        {a && mode === 'side-by-side' && <SideBySide a={a} b={b} {...zooming} />}
        {a && mode === 'slider' && <Slider a={a} b={b} {...zooming} />}
        {a && mode === 'flicker' && <Flicker a={a} b={b} {...zooming} />}
        {a && mode === 'heat-map' && <HeatMap {...heat} {...zooming} />}
      </div>
      <div class="toolbar">
        {a && (
          <div class="segmented" role="group" aria-label="Way of comparing">
            {MODES.map((each, at) => {
              const { name, Icon } = BUTTONS[each];
              return (
                <button
                  key={each}
                  type="button"
                  title={`${name} (${at + 1})`}
                  aria-pressed={each === mode}
                  onClick={() => onMode(each)}
                >
                  <Icon aria-hidden />
                  <span>{name}</span>
                </button>
              );
            })}
          </div>
        )}
        <div class="toolbar-end">
          <IconButton icon={Minus} label="Zoom out" disabled={zoom.scale <= 1} onClick={zoomOut} />
          <button type="button" class="zoom-level" title="Fit (0)" onClick={fit}>
            {zoom.scale === 1 ? 'Fit' : `${zoom.scale.toFixed(1)}×`}
          </button>
          <IconButton
            icon={Plus}
            label="Zoom in"
            disabled={zoom.scale === MOST_SCALE}
            onClick={zoomIn}
          />
          <button type="button" class="zoom-level" title="Actual size (z)" onClick={showActualSize}>
            1:1
          </button>
          {children}
        </div>
      </div>
    </section>
  );
}
