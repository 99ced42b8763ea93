import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { IterationWritesRepository } from '../iterations/iteration-writes.repository.js';
import type {
  IterationDraft,
  LabelledIteration,
  StoredIteration,
} from '../iterations/iteration.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { SidecarsRepository } from '../iterations/sidecars.repository.js';
import { LabelsRepository } from '../labels/labels.repository.js';
import { RevisionsService } from '../revisions.service.js';
import { SessionWriter, type SessionWrite } from '../session-writer.service.js';
import { AncestryService } from '../tree/ancestry.service.js';
import type { Tree } from '../tree/tree.js';
import type { MoveBody, MoveDto } from './curation.dto.js';
import { CurationRepository } from './curation.repository.js';
import { sortedUnique } from './sorted-unique.js';

const MAX_NAMED = 20;

/** Moves iterations to the end of another session, which is how sessions are merged and split. */
@Injectable()
export class MovesService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly revisions: RevisionsService,
    private readonly sidecars: SidecarsRepository,
    private readonly rows: IterationWritesRepository,
    private readonly labels: LabelsRepository,
    private readonly repository: CurationRepository,
  ) {}

  async move(sessionId: string, { indices, to }: MoveBody): Promise<MoveDto> {
    if (to === sessionId) {
      throw new PentimentoError('VALIDATION_FAILED', "'to' must name a different session.");
    }
    const action = {
      kind: 'move',
      summary: 'Moved {iterations} from {source} to {target}',
    } as const;
    return this.writer.writeBoth(sessionId, to, action, (source, target) =>
      this.transfer(source, target, sortedUnique(indices)),
    );
  }

  private async transfer(
    source: SessionWrite,
    target: SessionWrite,
    indices: number[],
  ): Promise<MoveDto> {
    const first = target.session.iterationCount;
    const newIndices = new Map(indices.map((index, offset) => [index, first + offset]));
    const parts = this.iterations.storedInParts(source.session, indices);
    let parents: Map<number, number> | undefined;
    const warnings: string[] = [];

    for await (const part of parts) {
      // Queried only now, because loading the first part has validated every index.
      if (!parents) {
        const tree = await this.ancestry.treeDuring(source);
        parents = tree.nearestAmong(indices);
        warnings.push(...parentWarnings(tree, indices, source.session.id));
      }
      const start = target.session.iterationCount;
      const drafts = part.map((moved) => draftOf(moved, parents?.get(moved.index), newIndices));
      warnings.push(...(await this.duplicateWarnings(target, part, start)));
      await this.revisions.append(target, drafts, await this.currentAfter(target, part));
      const from = { sessionKey: source.session.key, indices: part.map(({ index }) => index) };
      const to = { sessionKey: target.session.key, indices: part.map((_, at) => start + at) };
      await this.sidecars.copy(from, to);
      warnings.push(...(await this.copyLabels(target, part, start)));
      await this.revisions.erase(source, part);
      await this.rows.linkMoved(from, to);
    }
    const moved = [...newIndices].map(([from, to]) => ({ from, to }));
    return { to: target.session.id, sessionCreated: target.sessionCreated, moved, warnings };
  }

  /** The target's current iteration stays current if all the moved ones are older. */
  private async currentAfter({ session }: SessionWrite, part: StoredIteration[]): Promise<number> {
    const lastIndex = session.iterationCount + part.length - 1;
    if (session.currentIndex === null) return lastIndex;
    const [current] = await this.iterations.getStored(session, [session.currentIndex]);
    return part.every(({ timestamp }) => timestamp < current.timestamp) ? current.index : lastIndex;
  }

  /** Duplicates are kept, as each copy may have its own rating, note and children. */
  private async duplicateWarnings(
    { session }: SessionWrite,
    part: StoredIteration[],
    start: number,
  ): Promise<string[]> {
    const hashes = part.flatMap(({ image }) => image?.hash ?? []);
    const existing = await this.repository.findExistingHashes(session.key, hashes);
    return part.flatMap(({ index, image }, offset) =>
      image && existing.has(image.hash)
        ? `'${session.id}' had the picture of iteration ${index} already, and has it again as ${start + offset}.`
        : [],
    );
  }

  private async copyLabels(
    { session }: SessionWrite,
    part: LabelledIteration[],
    start: number,
  ): Promise<string[]> {
    const warnings: string[] = [];
    for (const [offset, { index, labels }] of part.entries()) {
      for (const name of labels) {
        const taken = await this.labels.find(session.key, name);
        if (taken) {
          warnings.push(
            `Iteration ${index} lost the label '${name}', which iteration ${taken.iterationIndex} of '${session.id}' has.`,
          );
        } else {
          await this.labels.put({ sessionKey: session.key, name, iterationIndex: start + offset });
        }
      }
    }
    return warnings;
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
function draftOf(
  moved: StoredIteration,
  ancestor: number | undefined,
  newIndices: Map<number, number>,
): IterationDraft {
  const renumbered = (index?: number): number | undefined => newIndices.get(index ?? -1);
  const keepsParent = (ancestor ?? null) === moved.parentIndex;
  const parentBy = keepsParent ? moved.parentBy : 'order';
  return {
    ...moved,
    parentIndex: renumbered(ancestor) ?? null,
    parentBy,
    followsSource: parentBy !== 'given',
    // An input that stays behind is found again by its hash.
    inputs: moved.inputs.map((input) => ({ ...input, index: renumbered(input.index) })),
  };
}
