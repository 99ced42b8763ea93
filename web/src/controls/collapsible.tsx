import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useSize } from './use-size.js';

/** Cutting off less than this would save no more room than the button takes. */
const MIN_OVERFLOW_RATIO = 1.3;

/** Shows the first `height` pixels of something long, so that it does not bury what follows. */
export function Collapsible({ height, children }: { height: number; children: ComponentChildren }) {
  const content = useRef<HTMLDivElement>(null);
  const isLong = useSize(content).height > height * MIN_OVERFLOW_RATIO;
  const [isOpen, setOpen] = useState(false);
  const isFolded = isLong && !isOpen;
  return (
    <div>
      <div class={isFolded ? 'folded' : ''} style={{ '--height': `${height}px` }}>
        <div
          ref={content}
          onFocusIn={({ target }) => {
            if (target instanceof HTMLElement && target.matches(':focus-visible')) setOpen(true);
          }}
        >
          {children}
        </div>
      </div>
      {isLong && (
        <button type="button" class="show-all" onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show less' : 'Show the rest'}
        </button>
      )}
    </div>
  );
}
