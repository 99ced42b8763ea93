import { Columns2, Flame, SquareSplitHorizontal, Zap } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isSameSize } from '../../../src/generators/recipe.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { Flicker } from './flicker.js';
import { HeatMap, type HeatMapData } from './heat-map.js';
import { Layer, sizeOf, type ShownIteration } from './layer.js';
import { MODES, type Mode } from './modes.js';
import { Pane } from './pane.js';
import { placePair } from './placement.js';
import { SideBySide } from './side-by-side.js';
import { Slider } from './slider.js';
import { useZoom } from './use-zoom.js';
import { TruePixelsButton, ZoomButtons } from './zoom-buttons.js';
import type { Size } from './zoom.js';

const BUTTONS = {
  'side-by-side': { name: 'Side by side', Icon: Columns2 },
  slider: { name: 'Slider', Icon: SquareSplitHorizontal },
  flicker: { name: 'Flicker', Icon: Zap },
  'heat-map': { name: 'Heat map', Icon: Flame },
};
/** Pictures wider than this are given the height to go one above the other. */
const STACKS_ON_A_PHONE = 1.25;

interface Props {
  /** Without it, B is shown alone. */
  a?: ShownIteration;
  b: ShownIteration;
  /** Its `visual` also lines up pictures of different sizes, in every mode. */
  heat: HeatMapData;
  mode: Mode;
  onMode: (mode: Mode) => void;
  /** Extra controls for the toolbar. */
  children?: ComponentChildren;
}

const areaOf = ({ width, height }: Size): number => width * height;

/** Two pictures in four ways, under one zoom. It loads nothing, so the MCP App can use it too. */
export function Viewer({ a, b, heat, mode, onMode, children }: Props) {
  const [isTruePixels, setTruePixels] = useState(false);
  const { frame, boxes } = placePair([sizeOf(a ?? b), sizeOf(b)], isTruePixels, heat.visual);
  const zoomControls = useZoom(frame);
  const aspect = frame.width / frame.height;
  const pair = a && { a: { ...a, box: boxes[0] }, b: { ...b, box: boxes[1] }, zoomControls };
  const sizesDiffer = a && !isSameSize(sizeOf(a), sizeOf(b));
  // The heat map has the shape of the picture that holds the other, or else of the smaller one.
  const [inA, inB] = heat.visual?.boxes ?? [];
  const isOnA = inA && inB ? areaOf(inA) > areaOf(inB) : a && areaOf(sizeOf(a)) < areaOf(sizeOf(b));
  const heatBox = boxes[isOnA ? 0 : 1];
  useShortcuts(a ? Object.fromEntries(MODES.map((each, at) => [at + 1, () => onMode(each)])) : {});

  // Each mode has panes of its own, and the arrows pan only while one of them has the focus.
  const stage = useRef<HTMLDivElement>(null);
  const hadFocus = stage.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!hadFocus || stage.current?.contains(document.activeElement)) return;
    stage.current?.querySelector<HTMLElement>('.pane')?.focus({ preventScroll: true });
  });

  return (
    <section class="viewer" aria-label="Pictures" style={{ '--aspect': aspect }}>
      <div ref={stage} class="stage" data-mode={a && mode} data-wide={aspect > STACKS_ON_A_PHONE}>
        {!pair && (
          <Pane label="Picture" zoomControls={zoomControls}>
            <Layer {...b} />
          </Pane>
        )}
        {pair && mode === 'side-by-side' && <SideBySide {...pair} />}
        {pair && mode === 'slider' && <Slider {...pair} />}
        {pair && mode === 'flicker' && <Flicker {...pair} />}
        {pair && mode === 'heat-map' && (
          <HeatMap {...heat} box={heatBox} zoomControls={zoomControls} />
        )}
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
          {sizesDiffer && <TruePixelsButton isOn={isTruePixels} onSwitch={setTruePixels} />}
          <ZoomButtons zoomControls={zoomControls} />
          {children}
        </div>
      </div>
    </section>
  );
}
