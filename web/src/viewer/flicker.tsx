import { Pause, Play, Repeat } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { IconButton } from '../controls/icon-button.js';
import type { Side } from '../controls/side-tag.js';
import { Layer } from './layer.js';
import { Pane } from './pane.js';
import type { PairProps } from './side-by-side.js';

/** Well under the three flashes a second that can bring on a seizure. */
const INTERVAL_MS = 600;

const other = (side: Side): Side => (side === 'a' ? 'b' : 'a');

export function Flicker({ a, b, zoomControls }: PairProps) {
  const [front, setFront] = useState<Side>('a');
  const [isPlaying, setPlaying] = useState(
    () => !matchMedia('(prefers-reduced-motion: reduce)').matches,
  );
  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setInterval(() => setFront(other), INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isPlaying]);

  return (
    <div class="flicker" data-front={front}>
      <Pane label="A and B in turn" zoomControls={zoomControls}>
        <Layer {...a} side="a" />
        <Layer {...b} side="b" />
      </Pane>
      <div class="floating">
        <IconButton
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause' : 'Play'}
          onClick={() => setPlaying(!isPlaying)}
        />
        <IconButton
          icon={Repeat}
          label="Show the other"
          onClick={() => {
            setPlaying(false);
            setFront(other);
          }}
        />
      </div>
    </div>
  );
}
