import { Ban, Star } from 'lucide-preact';
import { formatCount } from '../../../src/platform/text/format-count.js';

export function RatingMark({ rating }: { rating: number }) {
  if (rating === 0) return null;
  const name = rating < 0 ? 'Rejected' : formatCount(rating, 'star');
  return (
    <span class="rating-mark" role="img" aria-label={name} title={name} data-rejected={rating < 0}>
      {rating < 0 ? <Ban aria-hidden /> : <Star aria-hidden />}
      {rating > 0 && rating}
    </span>
  );
}
