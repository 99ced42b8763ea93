import { isDeepStrictEqual } from 'node:util';
import { diffParameters, isSeed } from '../../../comparison/diff/parameter-diff.js';
import type { NamedInput, Operation, ParentBy } from '../../../generators/provenance.js';
import { isSameSize, type Recipe } from '../../../generators/recipe.js';
import { continuedRecipe, outlineOf, type RecipeOutline } from './continued-recipe.js';

/** How far back a file's recipe is looked for. */
export const RECENT_RECIPES = 100;

interface GeneratedFile extends Recipe {
  timestamp: Date;
  operation: Operation;
  inputs: NamedInput[];
}

interface Parent {
  parentIndex: number | null;
  parentBy: ParentBy;
}

interface PlacedIteration extends GeneratedFile, Parent {
  index: number;
}

interface RecentRecipe extends RecipeOutline {
  index: number;
  timestamp: Date;
}

/** Read from the session for each batch, so an import keeps no state of its own. */
export interface SessionState {
  nextIndex: number;
  current?: PlacedIteration;
  /** A rollback chose the current iteration. */
  rolledBack?: boolean;
  latest?: PlacedIteration;
  /** The newest timestamp of the current iteration and those after it. Earlier files are "older". */
  newest?: Date;
  /** Newest first, and without edits, whose prompts are instructions. */
  recent?: RecentRecipe[];
}

export interface Placement extends Parent {
  index: number;
  isOlder: boolean;
}

/**
 * Guesses imported files' parents, one after another. If a file names the picture that it was made
 * from, that picture replaces the guess when the file is stored.
 */
export class Lineage {
  constructor(private state: SessionState) {}

  get currentIndex(): number | null {
    return this.state.current?.index ?? null;
  }

  place(file: GeneratedFile): Placement {
    const { nextIndex: index, current, rolledBack, latest, newest, recent = [] } = this.state;
    const isPast = (made?: { timestamp: Date }): boolean =>
      made !== undefined && newest !== undefined && made.timestamp < newest;
    const isOlder = isPast(file);

    // Files older than the current iteration form their own branch, and do not become current.
    const before = isOlder && isPast(latest) ? latest : current;
    const followsRollback = rolledBack && before?.index === current?.index;
    const recipe = file.operation === 'edit' ? undefined : outlineOf(file);
    const parent: Parent =
      before && followsRollback
        ? { parentIndex: before.index, parentBy: isOlder ? 'order' : 'given' }
        : guessParent(file, recipe, before, recent);

    const step = { ...file, ...parent, index };
    const added = recipe ? [{ ...recipe, index, timestamp: file.timestamp }] : [];
    this.state = {
      nextIndex: index + 1,
      latest: step,
      recent: [...added, ...recent].slice(0, RECENT_RECIPES),
      ...(isOlder ? { current, rolledBack, newest } : { current: step, newest: file.timestamp }),
    };
    return { index, ...parent, isOlder };
  }
}

function guessParent(
  file: GeneratedFile,
  recipe: RecipeOutline | undefined,
  before: PlacedIteration | undefined,
  recent: RecentRecipe[],
): Parent {
  if (before && isSameBatch(before, file)) {
    return { parentIndex: before.parentIndex, parentBy: before.parentBy };
  }
  const earlier = recent.filter(({ timestamp }) => timestamp <= file.timestamp);
  // The previous iteration is tried first, even if older files were imported after it.
  earlier.sort((a, b) => Number(b.index === before?.index) - Number(a.index === before?.index));
  const continued = recipe && continuedRecipe(recipe, earlier);
  return continued
    ? { parentIndex: continued.index, parentBy: 'recipe' }
    : { parentIndex: before?.index ?? null, parentBy: 'order' };
}

/** Files without metadata have nothing to show that they were made together. */
function isSameBatch(a: GeneratedFile, b: GeneratedFile): boolean {
  const picturesOf = ({ inputs }: GeneratedFile): unknown[] =>
    inputs.map(({ imageHash, fileName }) => imageHash ?? fileName);
  return (
    (a.prompt !== '' || Object.keys(a.parameters).length > 0) &&
    a.prompt === b.prompt &&
    isSameSize(a.dimensions, b.dimensions) &&
    isDeepStrictEqual(picturesOf(a), picturesOf(b)) &&
    diffParameters(a.parameters, b.parameters).every(({ path }) => isSeed(path))
  );
}
