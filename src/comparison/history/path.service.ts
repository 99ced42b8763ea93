import { Injectable } from '@nestjs/common';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { AncestryService } from '../../sessions/tree/ancestry.service.js';
import { findInstructions, type Instructions } from '../diff/instructions.js';
import type { PathDto, PathStepDto } from '../dto/differences.dto.js';
import type { IterationPair } from '../iteration-pair.js';
import { TimelineService } from './timeline.service.js';

/** On each side of the ancestor. */
const MAX_LISTED_STEPS = 20;

/** The way from one iteration back to the nearest ancestor of both, and on to the other. */
interface Path {
  ancestor: Iteration | undefined;
  branches: [Branch, Branch];
  instructions: Instructions | undefined;
  warnings: string[];
}

interface Branch {
  /** The parent of the first step: the ancestor, unless steps are left out. */
  start: Iteration | undefined;
  /** From parent to child, ending at one of the two iterations. */
  steps: Iteration[];
}

@Injectable()
export class PathService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly timelines: TimelineService,
  ) {}

  /** For two iterations of one session. */
  async find(pair: IterationPair): Promise<Path> {
    const start = directAncestorOf(pair);
    if (!start) return this.findInTree(pair);
    const branchTo = (end: Iteration): Branch => ({ start, steps: end === start ? [] : [end] });
    return toPath(start, [branchTo(pair[0]), branchTo(pair[1])], []);
  }

  /** `line` describes the whole change, and is reused if the second is the first one's child. */
  async describe([first, second]: IterationPair, path: Path, line: string): Promise<PathDto> {
    if (second.parentIndex === first.index) {
      const applied = [{ index: second.index, change: line }];
      return { ancestorIndex: first.index, undone: [], applied };
    }
    const stepsOf = async ({ start, steps }: Branch): Promise<PathStepDto[]> => {
      const lines = await this.timelines.describe(
        first.sessionId,
        steps.map((iteration, at) => ({ iteration, parent: steps[at - 1] ?? start })),
      );
      return steps.map(({ index }, at) => ({ index, change: lines[at] ?? '' }));
    };
    return {
      ancestorIndex: path.ancestor?.index ?? null,
      undone: (await stepsOf(path.branches[0])).reverse(),
      applied: await stepsOf(path.branches[1]),
      ...(path.warnings.length > 0 && { truncated: true }),
    };
  }

  private async findInTree([first, second]: IterationPair): Promise<Path> {
    const session = await this.sessions.get(first.sessionId);
    const tree = await this.ancestry.treeOf(session);
    const { ancestor: ancestorIndex, chains, erasedSteps } = tree.path(first.index, second.index);
    const nearEnd = (chain: number[]): number[] => chain.slice(0, MAX_LISTED_STEPS + 1);
    const wanted = [...chains.flatMap(nearEnd), ancestorIndex ?? []].flat();
    const unread = wanted.filter((index) => index !== first.index && index !== second.index);
    const found = await this.iterations.findMany(session, unread);
    found.set(first.index, first).set(second.index, second);

    const ancestor = found.get(ancestorIndex ?? -1);
    const isCapped = (chain: number[]): boolean => chain.length > MAX_LISTED_STEPS;
    const branchOf = (chain: number[]): Branch => {
      const steps = nearEnd(chain).flatMap((index) => found.get(index) ?? []);
      return { start: isCapped(chain) ? steps.pop() : ancestor, steps: steps.reverse() };
    };
    const warning = `The path has ${chains[0].length + chains[1].length} steps, so only the ${MAX_LISTED_STEPS} nearest to each iteration are listed.`;
    const warnings = chains.some(isCapped) ? [warning] : [];
    return toPath(ancestor, [branchOf(chains[0]), branchOf(chains[1])], warnings, erasedSteps);
  }
}

/** Most comparisons are of a parent and its child, or of two siblings, and need no tree. */
function directAncestorOf([first, second]: IterationPair): Iteration | undefined {
  if (second.parentIndex === first.index) return first;
  if (first.parentIndex === second.index) return second;
  return first.parentIndex === second.parentIndex ? first.parent : undefined;
}

function toPath(
  ancestor: Iteration | undefined,
  branches: [Branch, Branch],
  warnings: string[],
  erasedSteps = 0,
): Path {
  const whole = ({ start, steps }: Branch): Iteration[] => (start ? [start, ...steps] : steps);
  const isPartial = warnings.length > 0;
  const found = ancestor && findInstructions([whole(branches[0]), whole(branches[1])], isPartial);
  return { ancestor, branches, instructions: found && { ...found, erasedSteps }, warnings };
}
