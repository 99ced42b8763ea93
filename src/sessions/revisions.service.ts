import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import type { InspectedImage } from '../images/image.js';
import type { Session } from './entities/session.entity.js';
import { ImageSweeper } from './image-sweeper.service.js';
import { IterationObservers } from './iteration-observers.js';
import type { Iteration, IterationDraft } from './iteration.js';
import { IterationsRepository } from './iterations.repository.js';
import { IterationsService } from './iterations.service.js';
import { LabelsRepository } from './labels.repository.js';
import { ReleasedImagesRepository } from './released-images.repository.js';
import { type SessionWrite, SessionWriter } from './session-writer.service.js';
import { SessionsRepository } from './sessions.repository.js';

export interface Rollback {
  currentIndex: number;
  previousIndex: number | null;
  iteration: Iteration;
}

/** The ways in which a session's history changes. */
@Injectable()
export class RevisionsService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly reader: IterationsService,
    private readonly sessions: SessionsRepository,
    private readonly iterations: IterationsRepository,
    private readonly labels: LabelsRepository,
    private readonly observers: IterationObservers,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
  ) {}

  /** Gives the drafts the next indices. The last becomes current, unless another is named. */
  async append<const Drafts extends readonly IterationDraft[]>(
    { session }: SessionWrite,
    drafts: Drafts,
    currentIndex: number | null = session.iterationCount + drafts.length - 1,
  ): Promise<{ [Position in keyof Drafts]: Iteration }> {
    const appended = drafts.map((draft, offset) => ({
      ...draft,
      index: session.iterationCount + offset,
      labels: [],
    }));
    if (appended.length > 0) {
      await this.iterations.insert(session.key, appended);
      await this.observers.recorded(session.key, appended);
      const iterationCount = session.iterationCount + appended.length;
      await this.sessions.update(session, { iterationCount, currentIndex });
    }
    return appended as unknown as { [Position in keyof Drafts]: Iteration };
  }

  attachImage(sessionId: string, index: number, image: InspectedImage): Promise<Iteration> {
    return this.writer.write(sessionId, { images: [image] }, async ({ session }) => {
      const iteration = await this.reader.get(session, index);
      if (iteration.image?.hash === image.facts.hash) return iteration;
      if (iteration.image) {
        throw new PentimentoError(
          'CONFLICT',
          `Iteration ${index} has an image already, which never changes; record a new iteration.`,
        );
      }
      await this.iterations.attachImage(session.key, index, image.facts);
      await this.sessions.update(session, {});
      return { ...iteration, image: image.facts };
    });
  }

  rollBack(sessionId: string, index: number): Promise<Rollback> {
    return this.writer.write(sessionId, {}, async ({ session }) => {
      const iteration = await this.reader.get(session, index);
      const previousIndex = session.currentIndex;
      await this.sessions.update(session, { currentIndex: index });
      return { currentIndex: index, previousIndex, iteration };
    });
  }

  async erase(sessionId: string, index: number): Promise<Session> {
    const changed = await this.writer.write(sessionId, {}, async (write) => {
      const { session } = write;
      const iteration = await this.reader.get(session, index);
      await this.iterations.erase(session.key, index);
      await this.labels.delete({ sessionKey: session.key, iterationIndex: index });
      await this.observers.erased(write, iteration);
      if (iteration.image) await this.released.add([iteration.image.hash]);

      const wasCurrent = session.currentIndex === index;
      const changes = wasCurrent ? { currentIndex: await this.heirOf(iteration, write) } : {};
      await this.sessions.update(session, changes);
      return session;
    });
    await this.sweeper.sweep();
    return changed;
  }

  /** What is current once the current iteration is erased: its forebear, else the latest. */
  private async heirOf(erased: Iteration, write: SessionWrite): Promise<number | null> {
    const { session } = write;
    const forebears = await this.reader.findForebears(session, [erased]);
    const heir = forebears.get(erased.index) ?? (await this.reader.findLatest(session, 0));
    return heir?.index ?? null;
  }
}
