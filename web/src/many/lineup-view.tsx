import { Download, ListCollapse } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { BRIEF_LINES, captionOf, visiblyVarying } from '../../../src/comparison/many/captions.js';
import { orderOf, sweepOf } from '../../../src/comparison/many/sweep.js';
import { isSameSize } from '../../../src/generators/recipe.js';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { Warnings } from '../changes/warnings.js';
import { Button } from '../controls/button.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { useSize } from '../controls/use-size.js';
import { atOneSize, atTruePixels } from '../viewer/placement.js';
import { useZoom } from '../viewer/use-zoom.js';
import { TruePixelsButton, ZoomButtons } from '../viewer/zoom-buttons.js';
import { DownloadDialog } from './download-dialog.js';
import { MIN_MANY } from './iteration-ids.js';
import { LineupTile } from './lineup-tile.js';
import { SweepTable } from './sweep-table.js';
import { bestTiling, tilingFor } from './tiling.js';
import type { Lineup } from './use-lineup.js';

interface Props {
  sessionId: string;
  lineup: Lineup;
  onDrop: (iterationId: string) => void;
  /** Controls for the start of the toolbar. */
  children: ComponentChildren;
}

const MAX_TEXT_LENGTH = 600;
/** In pixels. They must match many.css. */
const HEIGHTS = { heading: 35, line: 17, axis: 32 };

function useWindowHeight(): number {
  const [height, setHeight] = useState(document.documentElement.clientHeight);
  useEffect(() => {
    const measure = (): void => setHeight(document.documentElement.clientHeight);
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, []);
  return height;
}

export function LineupView({ sessionId, lineup, onDrop, children }: Props) {
  const { items, warnings } = lineup;
  const varying = visiblyVarying(lineup);
  const [isTruePixels, setTruePixels] = useState(false);
  const [isBrief, setBrief] = useState(true);
  const [isDownloading, setDownloading] = useState(false);
  const sizes = items.map(({ iteration }) => iteration.dimensions);
  const { frame, boxes } = (isTruePixels ? atTruePixels : atOneSize)(sizes);
  const zoomControls = useZoom(frame);
  const canFold = varying.length > BRIEF_LINES;
  useShortcuts(canFold ? { d: () => setBrief(!isBrief) } : {});

  const stage = useRef<HTMLDivElement>(null);
  const room = {
    width: useSize(stage).width,
    height: useWindowHeight() - (stage.current?.offsetTop ?? 0),
  };
  const aspect = frame.width / frame.height;
  const values = items.map((item) => item.values);
  const sweep = sweepOf(varying, values, room.width / room.height > aspect);
  const captioned = sweep ? [] : varying.slice(0, isBrief ? BRIEF_LINES : undefined);
  const lines = Math.min(captioned.length, BRIEF_LINES) + Number(items.some(({ note }) => note));
  const captionHeight = HEIGHTS.heading + HEIGHTS.line * lines;
  const { columns, paneHeight } = sweep
    ? tilingFor(
        { width: room.width - HEIGHTS.axis, height: room.height - HEIGHTS.axis },
        { count: sweep.cells.flat().length, aspect, captionHeight },
        sweep.columns.values.length,
      )
    : bestTiling(room, { count: items.length, aspect, captionHeight });

  function tileAt(at: number) {
    const member = items[at];
    const drop = (): void => {
      if (member) onDrop(member.iterationId);
      // The button goes with its picture, and the keyboard must not start over from the page's top.
      stage.current?.focus({ preventScroll: true });
    };
    return (
      member && (
        <LineupTile
          key={member.iterationId}
          member={member}
          lines={captionOf(member, { varying: captioned, items }, MAX_TEXT_LENGTH).lines}
          namesSession={items.some((item) => item.sessionId !== sessionId)}
          box={boxes[at]}
          zoomControls={zoomControls}
          onDrop={items.length > MIN_MANY ? drop : undefined}
        />
      )
    );
  }

  return (
    <>
      <div class="toolbar">
        {children}
        <h2>
          {formatCount(items.length, 'picture')}{' '}
          <small class="quiet">
            {varying.length > 0
              ? formatCount(varying.length, 'difference')
              : 'no recorded difference'}
          </small>
        </h2>
        {canFold && (
          <Button
            icon={ListCollapse}
            label={isBrief ? 'Show all' : 'Show few'}
            title="Show all or few (d)"
            onClick={() => setBrief(!isBrief)}
          />
        )}
        <div class="toolbar-end">
          {sizes.some((size) => !isSameSize(size, sizes[0] ?? size)) && (
            <TruePixelsButton isOn={isTruePixels} onSwitch={setTruePixels} />
          )}
          <ZoomButtons zoomControls={zoomControls} />
        </div>
        <div class="buttons">
          <Button icon={Download} label="Download…" onClick={() => setDownloading(true)} />
        </div>
      </div>
      {isDownloading && (
        <DownloadDialog {...{ sessionId, lineup }} onClose={() => setDownloading(false)} />
      )}
      <Warnings warnings={warnings} />
      <div
        ref={stage}
        class="many-stage"
        tabIndex={-1}
        data-brief={isBrief && canFold}
        style={{ '--columns': columns, '--pane-height': `${paneHeight}px` }}
      >
        {room.width > 0 &&
          (sweep ? (
            <SweepTable sweep={sweep} tileAt={tileAt} />
          ) : (
            <div class="many-tiles">{orderOf(varying, values).map(tileAt)}</div>
          ))}
      </div>
    </>
  );
}
