import type { Iteration } from '../api/types.js';

/**
 * Whether an import guessed the parent. A recording without a parent also has `parentBy: 'order'`,
 * but going on from the current iteration is what its caller asked for. Only imports have a path.
 */
export function isParentGuessed({
  parentBy,
  source,
}: Pick<Iteration, 'parentBy' | 'source'>): boolean {
  return parentBy === 'recipe' || (parentBy === 'order' && source?.path !== undefined);
}
