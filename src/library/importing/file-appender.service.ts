import { basename } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { InspectedImage } from '../../images/image.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import { IterationsService } from '../../sessions/iterations.service.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import type { SessionWrite } from '../../sessions/session-writer.service.js';
import { storableName } from '../files/file-names.js';
import type { FileGeneration } from '../files/generation-order.js';
import { outlineOf } from './continued-recipe.js';
import { ImportsRepository } from './imports.repository.js';
import { Lineage, type Placement, RECENT_RECIPES, type SessionState } from './lineage.js';

export interface LoadedFile extends InspectedImage {
  name: string;
  /** Below the folder that is being imported. */
  path: string;
  contentHash: string;
  generation: FileGeneration;
  /** Its place in the order of the import. */
  timestamp: Date;
}

/** Turns files into a session's next iterations, and gives them their parents. */
@Injectable()
export class FileAppender {
  constructor(
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
    private readonly imports: ImportsRepository,
  ) {}

  /** Says where each went, by its hash. */
  async append(write: SessionWrite, files: LoadedFile[]): Promise<Map<string, Placement>> {
    const lineage = new Lineage(await this.stateOf(write.session, files));
    const placed = new Map<string, Placement>();
    const drafts = files.map(({ name, path, facts, contentHash, generation, timestamp }) => {
      const { generator, prompt, parameters, operation, inputs, sidecars } = generation;
      const dimensions = { width: facts.width, height: facts.height };
      const made = { prompt, parameters, dimensions, operation, inputs };
      const placement = lineage.place({ ...made, timestamp });
      placed.set(facts.hash, placement);
      return {
        ...made,
        timestamp: generation.timestamp,
        revisedPrompt: generation.revisedPrompt ?? null,
        rating: generation.rating ?? 0,
        parentIndex: placement.parentIndex,
        parentBy: placement.parentBy,
        followsSource: true,
        source: { generator, fileName: storableName(basename(name)), path },
        image: facts,
        contentHash,
        sidecars,
      };
    });
    await this.revisions.append(write, drafts, lineage.currentIndex);
    return placed;
  }

  private async stateOf(session: Session, files: LoadedFile[]): Promise<SessionState> {
    const nextIndex = session.iterationCount;
    if (session.currentIndex === null) return { nextIndex };

    const stored = await this.iterations.get(session, session.currentIndex);
    const latest = (await this.iterations.findLatest(session, 0)) ?? stored;
    const rolledBack = await this.revisions.isRolledBack(session);
    // The generator went on from its last picture, wherever an erasure has left the session.
    const current = !rolledBack && latest.timestamp >= stored.timestamp ? latest : stored;
    // Spares a long import of older files from scanning all that it has added, for every batch.
    const continuesOlderFiles = [latest, ...files].every(
      ({ timestamp }) => timestamp < current.timestamp,
    );
    const newest = continuesOlderFiles
      ? current.timestamp
      : await this.imports.findNewestSince(session, current.index);
    const recipes = await this.imports.findRecentRecipes(session, RECENT_RECIPES);
    const recent = recipes.map(({ index, timestamp, prompt, seed }) => ({
      index,
      timestamp,
      ...outlineOf({ prompt, parameters: { seed } }),
    }));
    return { nextIndex, current, rolledBack, latest, newest, recent };
  }
}
