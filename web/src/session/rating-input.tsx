import { Ban, Star } from 'lucide-preact';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { keepFocus } from '../controls/use-shortcuts.js';

export const STARS = [1, 2, 3, 4, 5];
export const REJECTED = -1;

/** Pressing the current rating again clears it. */
export function RatingInput({ rating, onRate }: { rating: number; onRate: (to: number) => void }) {
  return (
    <div class="rating-input" role="group" aria-label="Rating" onMouseDown={keepFocus}>
      {[...STARS, REJECTED].map((value) => {
        const label = value === REJECTED ? 'Reject' : formatCount(value, 'star');
        return (
          <button
            key={value}
            type="button"
            class={value === REJECTED ? 'icon-button reject' : 'icon-button'}
            aria-label={label}
            title={label}
            aria-pressed={value === rating}
            data-lit={value > 0 && value <= rating}
            onClick={() => onRate(value === rating ? 0 : value)}
          >
            {value === REJECTED ? <Ban aria-hidden /> : <Star aria-hidden />}
          </button>
        );
      })}
    </div>
  );
}
