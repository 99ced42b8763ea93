import type {
  IterationInput,
  NamedInput,
  Operation,
  ParentBy,
} from '../../generators/provenance.js';
import type { Sidecar } from '../../generators/read-generation.js';
import type { Recipe } from '../../generators/recipe.js';
import type { ImageFacts } from '../../images/image.js';
import type { JsonObject } from '../../platform/text/json.js';

export interface IterationSource {
  generator: string | null;
  fileName: string | null;
  /** Below the folder that was imported, with forward slashes. */
  path?: string;
}

/** The rating that a copy of an iteration's picture held when it was last imported. */
export interface FileRating {
  path: string;
  rating: number;
}

/** An input as it is stored. The iteration that it refers to is looked up on each read. */
export interface StoredInput extends NamedInput {
  /** The iteration of the same session that the caller named. */
  index?: number;
  /** The picture that the caller gave, which the library keeps. */
  image?: ImageFacts;
}

export interface LinkedInput extends IterationInput {
  image: ImageFacts | null;
}

interface BaseFields extends Recipe {
  timestamp: Date;
  parentIndex: number | null;
  source: IterationSource | null;
  image: ImageFacts | null;
  /** Null until a copy with another rating is imported. */
  fileRatings?: FileRating[] | null;
}

interface DefaultedFields {
  operation: Operation;
  revisedPrompt: string | null;
  parentBy: ParentBy;
  rating: number;
  note: string | null;
  /** The caller's own JSON, which is never compared. */
  metadata: JsonObject | null;
  /**
   * The fields that a caller gave, which no reading of the file may overwrite; a single setting is
   * written as `parameters.<name>`. Null where that was not recorded.
   */
  given: string[] | null;
}

export const ITERATION_DEFAULTS = {
  operation: 'generate',
  revisedPrompt: null,
  parentBy: 'order',
  rating: 0,
  note: null,
  metadata: null,
  given: [],
  inputs: [],
} satisfies DefaultedFields & { inputs: [] };

/** An iteration's row. */
export interface StoredIteration extends BaseFields, DefaultedFields {
  index: number;
  inputs: StoredInput[];
}

export interface LabelledIteration extends StoredIteration {
  labels: string[];
}

/** What a caller records. */
export interface IterationDraft extends BaseFields, Partial<DefaultedFields> {
  inputs?: StoredInput[];
  sidecars?: Sidecar[];
  contentHash?: string;
  /** If its source picture is an earlier iteration of the session, that is its parent instead. */
  followsSource?: boolean;
}

export interface Iteration extends Omit<LabelledIteration, 'inputs'> {
  inputs: LinkedInput[];
}

export interface IterationPlace {
  sessionId: string;
  index: number;
}

/** The images that must stay in the store for as long as the iteration does. */
export function imagesHeldBy(iteration: {
  image: ImageFacts | null;
  inputs: { image?: ImageFacts | null }[];
}): ImageFacts[] {
  return [iteration, ...iteration.inputs].flatMap(({ image }) => image ?? []);
}
