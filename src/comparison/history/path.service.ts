import { Injectable } from '@nestjs/common';
import { AncestryService } from '../../sessions/ancestry.service.js';
import type { Iteration } from '../../sessions/iteration.js';
import { IterationsService } from '../../sessions/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { findInstructions, type Instructions } from '../diff/instructions.js';
import { ChangesService } from './changes.service.js';
import type { PathDto, PathStepDto } from './path.dto.js';

/** On each side of the ancestor. */
const MAX_LISTED_STEPS = 20;

/** The path between two iterations of a session. */
export interface IterationPath {
  ancestor: Iteration | undefined;
  /** Each runs from parent to child, ends at one of the two, and leaves out the ancestor. */
  sides: [Side, Side];
  instructions: Instructions | undefined;
  warnings: string[];
}

interface Side {
  steps: Iteration[];
  /** The parent of the first step: the ancestor, unless steps are left out. */
  start: Iteration | undefined;
}

@Injectable()
export class PathService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly changes: ChangesService,
  ) {}

  async findPath(sessionId: string, first: Iteration, second: Iteration): Promise<IterationPath> {
    // Most comparisons are of a parent and its child, and need no query.
    const sideTo = (start: Iteration, child: Iteration): Side => ({
      start,
      steps: start === child ? [] : [child],
    });
    for (const [parent, child] of [[first, second] as const, [second, first] as const]) {
      if (child.parentIndex !== parent.index) continue;
      return toPath(parent, [sideTo(parent, first), sideTo(parent, second)], []);
    }

    // The pictures of a batch share a parent, and need no walk.
    if (first.parentIndex !== null && first.parentIndex === second.parentIndex) {
      const [parent] = (
        await this.iterations.findBySessionId(sessionId, [first.parentIndex])
      ).values();
      if (parent) return toPath(parent, [sideTo(parent, first), sideTo(parent, second)], []);
    }

    const session = await this.sessions.get(sessionId);
    const tree = await this.ancestry.treeOf(session);
    const { ancestor: ancestorIndex, chains, erasedSteps } = tree.path(first.index, second.index);
    const nearEnds = chains.map((chain) => chain.slice(0, MAX_LISTED_STEPS + 1));
    const wanted = [...nearEnds.flat(), ancestorIndex ?? []].flat();
    const unread = wanted.filter((index) => index !== first.index && index !== second.index);
    const found = await this.iterations.findMany(session, unread);
    found.set(first.index, first).set(second.index, second);

    const ancestor = found.get(ancestorIndex ?? -1);
    const sideOf = (chain: number[] = []): Side => {
      const steps = chain.flatMap((index) => found.get(index) ?? []).reverse();
      const start = chain.length > MAX_LISTED_STEPS ? steps.shift() : ancestor;
      return { start, steps };
    };
    const count = chains[0].length + chains[1].length;
    const isCapped = chains.some((chain) => chain.length > MAX_LISTED_STEPS);
    const warning = `The path has ${count} steps, so only the ${MAX_LISTED_STEPS} nearest to each iteration are listed.`;
    const sides: [Side, Side] = [sideOf(nearEnds[0]), sideOf(nearEnds[1])];
    return toPath(ancestor, sides, isCapped ? [warning] : [], erasedSteps);
  }

  /** `line` is the change from the first to the second, which is the step if they are adjacent. */
  async describe(sessionId: string, path: IterationPath, line: string): Promise<PathDto> {
    const { ancestor, sides, warnings } = path;
    const [child, ...others] = [...sides[1].steps, ...sides[0].steps];
    const isDirectChild =
      sides[0].steps.length + others.length === 0 && child?.parentIndex === ancestor?.index;
    const [undone, applied] =
      child && isDirectChild
        ? [[], [{ index: child.index, change: line }]]
        : await Promise.all([this.stepsOf(sessionId, sides[0]), this.stepsOf(sessionId, sides[1])]);
    return {
      ancestorIndex: ancestor?.index ?? null,
      undone: undone.reverse(),
      applied,
      ...(warnings.length > 0 && { truncated: true }),
    };
  }

  private async stepsOf(sessionId: string, { start, steps }: Side): Promise<PathStepDto[]> {
    const lines = await this.changes.describe(
      sessionId,
      steps.map((iteration, at) => ({ iteration, parent: steps[at - 1] ?? start })),
    );
    return steps.map(({ index }, at) => ({ index, change: lines[at] ?? '' }));
  }
}

function toPath(
  ancestor: Iteration | undefined,
  sides: [Side, Side],
  warnings: string[],
  erasedSteps = 0,
): IterationPath {
  const branchOf = ({ start, steps }: Side): Iteration[] => (start ? [start, ...steps] : steps);
  const isPartial = warnings.length > 0;
  const instructions =
    ancestor && findInstructions([branchOf(sides[0]), branchOf(sides[1])], isPartial);
  return {
    ancestor,
    sides,
    instructions: instructions && { ...instructions, erasedSteps },
    warnings,
  };
}
