import { Injectable } from '@nestjs/common';
import type { Session } from '../../../sessions/entities/session.entity.js';
import { IterationsService } from '../../../sessions/iterations/iterations.service.js';
import { RevisionsService } from '../../../sessions/revisions.service.js';
import type { SessionWrite } from '../../../sessions/session-writer.service.js';
import type { LoadedFile } from '../load-files.js';
import { outlineOf } from './continued-recipe.js';
import { ImportsRepository } from './imports.repository.js';
import { Lineage, type Placement, RECENT_RECIPES, type SessionState } from './lineage.js';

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
    const placed = new Map<string, Placement>();
    if (files.length === 0) return placed;
    const lineage = new Lineage(await this.stateOf(write.session, files));
    const drafts = files.map(({ path, facts, key, generation, timestamp }) => {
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
        source: { generator, fileName: key.fileName, path },
        image: facts,
        contentHash: key.contentHash,
        sidecars,
      };
    });
    await this.revisions.append(write, drafts, lineage.currentIndex);
    return placed;
  }

  private async stateOf(session: Session, files: LoadedFile[]): Promise<SessionState> {
    const nextIndex = session.iterationCount;
    if (session.currentIndex === null) return { nextIndex };

    const last = await this.iterations.findLatest(session);
    const isLast = last?.index === session.currentIndex;
    const stored = isLast ? last : await this.iterations.get(session, session.currentIndex);
    const latest = last ?? stored;
    const rolledBack = await this.revisions.isRolledBack(session);
    // An erasure can move the current iteration back, yet new files continue from the latest.
    const current = !rolledBack && latest.timestamp >= stored.timestamp ? latest : stored;
    // Without this shortcut, a long import of older files would rescan them for every batch.
    const continuesOlderFiles = [latest, ...files].every(
      ({ timestamp }) => timestamp < current.timestamp,
    );
    const newest =
      current === latest || continuesOlderFiles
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
