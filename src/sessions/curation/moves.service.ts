import { Injectable } from '@nestjs/common';
import { invalid } from '../../platform/errors/pentimento.error.js';
import type { Current, Session } from '../entities/session.entity.js';
import { IterationObservers } from '../iterations/iteration-observers.js';
import { IterationWritesRepository } from '../iterations/iteration-writes.repository.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { LabelsRepository } from '../labels/labels.repository.js';
import { RevisionsService } from '../revisions.service.js';
import { SessionWriter, type SessionWrite } from '../session-writer.service.js';
import { SessionsRepository } from '../sessions.repository.js';
import type { Tree } from '../tree/tree.js';
import { TreeRepository } from '../tree/tree.repository.js';
import type { MoveBody, MoveDto } from './curation.dto.js';
import { type Copy, CurationRepository, type Outline } from './curation.repository.js';
import { sortedUnique } from './sorted-unique.js';

const MAX_NAMED = 20;

/** Moves iterations to the end of another session, which is how sessions are merged and split. */
@Injectable()
export class MovesService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly trees: TreeRepository,
    private readonly revisions: RevisionsService,
    private readonly sessions: SessionsRepository,
    private readonly observers: IterationObservers,
    private readonly rows: IterationWritesRepository,
    private readonly labels: LabelsRepository,
    private readonly repository: CurationRepository,
  ) {}

  async move(sessionId: string, { indices, to }: MoveBody): Promise<MoveDto> {
    if (to === sessionId) {
      throw invalid("'to' must name a different session.");
    }
    const summary = 'Moved {iterations} from {source} to {target}';
    return this.writer.writeBoth(sessionId, to, { kind: 'move', summary }, (source, target) =>
      this.transfer(source, target, sortedUnique(indices)),
    );
  }

  private async transfer(
    source: SessionWrite,
    target: SessionWrite,
    indices: number[],
  ): Promise<MoveDto> {
    await this.iterations.checkLive(source.session, indices);
    const outlines = await this.repository.findOutlines(source.session, indices);
    const tree = await this.trees.read(source.session.key);
    const start = target.session.iterationCount;
    const newIndices = new Map(indices.map((index, offset) => [index, start + offset]));
    const warnings = [
      ...parentWarnings(tree, indices, source.session.id),
      ...(await this.duplicateWarnings(target.session, outlines, start)),
      ...(await this.labelWarnings(target.session, outlines)),
    ];

    const parents = tree.nearestAmong(indices);
    const copies = outlines.map((moved, offset) =>
      copyOf(moved, start + offset, parents.get(moved.index), newIndices),
    );
    await this.repository.copy(source.session, target.session, copies);
    const following = copies.filter(({ inputs, parentBy }) => inputs && parentBy !== 'given');
    await this.rows.followSources(
      target.session,
      following.map(({ index }) => index),
    );
    await this.observers.rewritten(target, [...newIndices.values()]);
    await this.sessions.update(target.session, {
      iterationCount: start + indices.length,
      ...(await this.currentAfter(target.session, outlines)),
    });
    await this.revisions.erase(source, indices);

    const moved = [...newIndices].map(([from, to]) => ({ from, to }));
    return { to: target.session.id, sessionCreated: target.sessionCreated, moved, warnings };
  }

  /** The target's current iteration stays current if all the moved ones are older. */
  private async currentAfter(session: Session, moved: Outline[]): Promise<Current | undefined> {
    if (session.currentIndex !== null) {
      const current = await this.iterations.getStored(session, session.currentIndex);
      if (moved.every(({ time }) => time < current.timestamp.getTime())) return undefined;
    }
    return { currentIndex: session.iterationCount + moved.length - 1, rolledBack: false };
  }

  /** Duplicates are kept, as each copy may have its own rating, note and children. */
  private async duplicateWarnings(
    session: Session,
    moved: Outline[],
    start: number,
  ): Promise<string[]> {
    const hashes = new Set(moved.flatMap(({ imageHash }) => imageHash ?? []));
    const existing = await this.repository.findExistingHashes(session.key, [...hashes]);
    return moved.flatMap(({ index, imageHash }, offset) =>
      imageHash && existing.has(imageHash)
        ? `'${session.id}' had the picture of iteration ${index} already, and has it again as ${start + offset}.`
        : [],
    );
  }

  private async labelWarnings(session: Session, moved: Outline[]): Promise<string[]> {
    const taken = new Map((await this.labels.list(session.key)).map((one) => [one.name, one]));
    return moved.flatMap(({ index, labels }) =>
      labels
        .flatMap((name) => taken.get(name) ?? [])
        .map(
          ({ name, iterationIndex }) =>
            `Iteration ${index} lost the label '${name}', which iteration ${iterationIndex} of '${session.id}' has.`,
        ),
    );
  }
}

function parentWarnings(tree: Tree, indices: number[], sessionId: string): string[] {
  const moved = new Set(indices);
  const cut = indices.flatMap((index) => {
    const parent = tree.parentOf(index);
    return parent === undefined || moved.has(parent) ? [] : `${parent} (of ${index})`;
  });
  if (cut.length === 0) return [];
  const more = cut.length > MAX_NAMED ? ` and ${cut.length - MAX_NAMED} more` : '';
  const subject = cut.length === 1 ? 'A parent stays' : 'Parents stay';
  return [`${subject} behind in '${sessionId}': ${cut.slice(0, MAX_NAMED).join(', ')}${more}.`];
}

/** `ancestor` is the iteration's nearest ancestor that moves with it. */
function copyOf(
  moved: Outline,
  index: number,
  ancestor: number | undefined,
  newIndices: Map<number, number>,
): Copy {
  const renumbered = (old?: number): number | undefined => newIndices.get(old ?? -1);
  return {
    from: moved.index,
    index,
    parentIndex: renumbered(ancestor) ?? null,
    parentBy: (ancestor ?? null) === moved.parentIndex ? moved.parentBy : 'order',
    // An input that stays behind is found again by its hash.
    inputs: moved.inputs?.map((input) => ({ ...input, index: renumbered(input.index) })) ?? null,
  };
}
