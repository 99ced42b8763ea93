import type { Recipe } from '../diff/recipe.js';
import type { ImageFacts } from '../images/image.js';

export interface IterationSource {
  generator: string | null;
  fileName: string | null;
}

/** What a caller records. */
export interface IterationDraft extends Recipe {
  timestamp: Date;
  parentIndex: number | null;
  source: IterationSource | null;
  image: ImageFacts | null;
}

export interface Iteration extends IterationDraft {
  index: number;
  labels: string[];
}
