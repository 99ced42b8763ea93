import { diffParameters, isSeed } from '../../diff/parameter-diff.js';
import { isSameSize, type Recipe } from '../../diff/recipe.js';

export interface Step extends Recipe {
  index: number;
  parentIndex: number | null;
  timestamp: Date;
}

/** Where a session stands. All of it is read from the session, so no import needs to remember it. */
export interface Standing {
  nextIndex: number;
  current?: Step;
  latest?: Step;
  /** The newest timestamp from the current iteration on; a file before it is an older file. */
  newest?: Date;
}

export interface Placement {
  index: number;
  parentIndex: number | null;
  isOlder: boolean;
}

/** Gives imported files their parents, one after another. */
export class Lineage {
  constructor(private standing: Standing) {}

  get currentIndex(): number | null {
    return this.standing.current?.index ?? null;
  }

  place(file: Recipe & { timestamp: Date }): Placement {
    const { nextIndex: index, current, latest, newest } = this.standing;
    const isPast = (made?: { timestamp: Date }): boolean =>
      made !== undefined && newest !== undefined && made.timestamp < newest;
    const isOlder = isPast(file);

    // Older files form a line of their own, which the work in progress does not go on from.
    const before = isOlder && isPast(latest) ? latest : current;
    const followsRollback = before?.index === current?.index && isPast(current);
    const parentIndex =
      before && !followsRollback && isSameBatch(before, file)
        ? before.parentIndex
        : (before?.index ?? null);

    const step = { ...file, index, parentIndex };
    this.standing = {
      nextIndex: index + 1,
      latest: step,
      ...(isOlder ? { current, newest } : { current: step, newest: file.timestamp }),
    };
    return { index, parentIndex, isOlder };
  }
}

/** Files without metadata have nothing to show that they were made together. */
function isSameBatch(a: Recipe, b: Recipe): boolean {
  return (
    (a.prompt !== '' || Object.keys(a.parameters).length > 0) &&
    a.prompt === b.prompt &&
    isSameSize(a.dimensions, b.dimensions) &&
    diffParameters(a.parameters, b.parameters).every(({ path }) => isSeed(path))
  );
}
