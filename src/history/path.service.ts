import { Injectable } from '@nestjs/common';
import { findInstructions, type Instructions } from '../diff/instructions.js';
import { AncestryService } from '../sessions/ancestry.service.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iteration.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { ChangesService } from './changes.service.js';
import type { PathDto, PathStepDto } from './path.dto.js';
import { PathsRepository, STEPS_PER_QUERY, type Walkers } from './paths.repository.js';

/** On each side of the ancestor. */
const MAX_LISTED_STEPS = 20;
const MAX_WALKED_STEPS = 20_000;

/** The way between two iterations of a session. */
export interface Route {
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

interface Walk {
  ancestorIndex?: number;
  lines: [number[], number[]];
  erasedSteps: number;
  isGivenUp: boolean;
}

@Injectable()
export class PathService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly repository: PathsRepository,
    private readonly changes: ChangesService,
  ) {}

  async findRoute(sessionId: string, first: Iteration, second: Iteration): Promise<Route> {
    // Most comparisons are of a parent and its child, and need no query.
    const childOf = (start: Iteration, child: Iteration): Side => ({
      start,
      steps: start === child ? [] : [child],
    });
    for (const [parent, child] of [[first, second] as const, [second, first] as const]) {
      if (child.parentIndex !== parent.index) continue;
      return routeOf(parent, [childOf(parent, first), childOf(parent, second)], []);
    }

    const session = await this.sessions.get(sessionId);
    const { ancestorIndex, lines, erasedSteps, isGivenUp } = await this.walk(
      session,
      first,
      second,
    );
    const nearEnds = lines.map((line) => line.slice(0, MAX_LISTED_STEPS + 1));
    const wanted = [...nearEnds.flat(), ancestorIndex ?? []].flat();
    const unread = wanted.filter((index) => index !== first.index && index !== second.index);
    const found = await this.iterations.findMany(session, unread);
    found.set(first.index, first).set(second.index, second);

    const ancestor = found.get(ancestorIndex ?? -1);
    const sideOf = (line: number[] = []): Side => {
      const steps = line.flatMap((index) => found.get(index) ?? []).reverse();
      const start = line.length > MAX_LISTED_STEPS ? steps.shift() : ancestor;
      return { start, steps };
    };
    const total = lines[0].length + lines[1].length;
    const count = isGivenUp ? `over ${MAX_WALKED_STEPS.toLocaleString('en')}` : total;
    const isCapped = isGivenUp || lines.some((line) => line.length > MAX_LISTED_STEPS);
    const warning = `The path has ${count} steps, so only the ${MAX_LISTED_STEPS} nearest to each iteration are listed.`;
    const sides: [Side, Side] = [sideOf(nearEnds[0]), sideOf(nearEnds[1])];
    return routeOf(ancestor, sides, isCapped ? [warning] : [], erasedSteps);
  }

  /** `line` is the change from the first to the second, which is the step if they are adjacent. */
  async describe(sessionId: string, route: Route, line: string): Promise<PathDto> {
    const { ancestor, sides, warnings } = route;
    const [child, ...others] = [...sides[1].steps, ...sides[0].steps];
    const isOneStepOn =
      sides[0].steps.length + others.length === 0 && child?.parentIndex === ancestor?.index;
    const [undone, applied] =
      child && isOneStepOn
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

  /** The indices from each iteration up to the ancestor, passing over the erased. */
  private async walk(session: Session, first: Iteration, second: Iteration): Promise<Walk> {
    const lines: [number[], number[]] = [[], []];
    let erasedSteps = 0;
    let walkers: Walkers = { first: first.index, second: second.index };
    for (let walked = 0; walkers.first !== walkers.second; walked += STEPS_PER_QUERY) {
      if (walked >= MAX_WALKED_STEPS) return { lines, erasedSteps, isGivenUp: true };
      for (const step of await this.repository.walk(session.key, walkers)) {
        if (step.erased) erasedSteps++;
        else lines[step.left === walkers.first ? 0 : 1].push(step.left);
        walkers = step;
      }
    }
    const met = walkers.first;
    const isEnd = met === -1 || met === first.index || met === second.index;
    const ancestorIndex = isEnd ? met : (await this.ancestry.nearestLive(session, [met])).get(met);
    return { ancestorIndex, lines, erasedSteps, isGivenUp: false };
  }
}

function routeOf(
  ancestor: Iteration | undefined,
  sides: [Side, Side],
  warnings: string[],
  erasedSteps = 0,
): Route {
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
