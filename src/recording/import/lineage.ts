import { isDeepStrictEqual } from 'node:util';
import type { NamedInput, Operation, ParentBy } from '../../common/provenance.js';
import { diffParameters, isSeed } from '../../diff/parameter-diff.js';
import { isSameSize, type Recipe } from '../../diff/recipe.js';
import { continuedRecipe, outlineOf, type RecipeOutline } from './continued-recipe.js';

/** How far back a file's recipe is looked for. */
export const RECENT_RECIPES = 100;

export interface Made extends Recipe {
  timestamp: Date;
  operation: Operation;
  inputs: NamedInput[];
}

interface Parent {
  parentIndex: number | null;
  parentBy: ParentBy;
}

export interface Step extends Made, Parent {
  index: number;
}

export interface RecentRecipe extends RecipeOutline {
  index: number;
  timestamp: Date;
}

/** Where a session stands. All of it is read from the session, so no import needs to remember it. */
export interface Standing {
  nextIndex: number;
  current?: Step;
  latest?: Step;
  /** The newest timestamp from the current iteration on; a file before it is an older file. */
  newest?: Date;
  /** Newest first, and without edits, whose prompts are instructions. */
  recent?: RecentRecipe[];
}

export interface Placement extends Parent {
  index: number;
  isOlder: boolean;
}

/**
 * Guesses imported files' parents, one after another. A source picture, which is no guess, takes
 * the guess's place when the file is stored.
 */
export class Lineage {
  constructor(private standing: Standing) {}

  get currentIndex(): number | null {
    return this.standing.current?.index ?? null;
  }

  place(file: Made): Placement {
    const { nextIndex: index, current, latest, newest, recent = [] } = this.standing;
    const isPast = (made?: { timestamp: Date }): boolean =>
      made !== undefined && newest !== undefined && made.timestamp < newest;
    const isOlder = isPast(file);

    // Older files form a line of their own, which the work in progress does not go on from.
    const before = isOlder && isPast(latest) ? latest : current;
    const followsRollback = before?.index === current?.index && isPast(current);
    const recipe = file.operation === 'edit' ? undefined : outlineOf(file);
    const parent: Parent =
      before && followsRollback
        ? { parentIndex: before.index, parentBy: isOlder ? 'order' : 'given' }
        : guessParent(file, recipe, before, recent);

    const step = { ...file, ...parent, index };
    const added = recipe ? [{ ...recipe, index, timestamp: file.timestamp }] : [];
    this.standing = {
      nextIndex: index + 1,
      latest: step,
      recent: [...added, ...recent].slice(0, RECENT_RECIPES),
      ...(isOlder ? { current, newest } : { current: step, newest: file.timestamp }),
    };
    return { index, ...parent, isOlder };
  }
}

function guessParent(
  file: Made,
  recipe: RecipeOutline | undefined,
  before: Step | undefined,
  recent: RecentRecipe[],
): Parent {
  if (before && isSameBatch(before, file)) {
    return { parentIndex: before.parentIndex, parentBy: before.parentBy };
  }
  const earlier = recent.filter(({ timestamp }) => timestamp <= file.timestamp);
  // The one before comes first even where older files have come in since.
  earlier.sort((a, b) => Number(b.index === before?.index) - Number(a.index === before?.index));
  const continued = recipe && continuedRecipe(recipe, earlier);
  return continued
    ? { parentIndex: continued.index, parentBy: 'recipe' }
    : { parentIndex: before?.index ?? null, parentBy: 'order' };
}

/** Files without metadata have nothing to show that they were made together. */
function isSameBatch(a: Made, b: Made): boolean {
  const picturesOf = ({ inputs }: Made): unknown[] =>
    inputs.map(({ imageHash, fileName }) => imageHash ?? fileName);
  return (
    (a.prompt !== '' || Object.keys(a.parameters).length > 0) &&
    a.prompt === b.prompt &&
    isSameSize(a.dimensions, b.dimensions) &&
    isDeepStrictEqual(picturesOf(a), picturesOf(b)) &&
    diffParameters(a.parameters, b.parameters).every(({ path }) => isSeed(path))
  );
}
