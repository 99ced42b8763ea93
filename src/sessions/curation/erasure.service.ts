import { Injectable } from '@nestjs/common';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { TrashRepository } from '../activity/trash.repository.js';
import { toSessionDto } from '../dto/session.dto.js';
import type { Session } from '../entities/session.entity.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { RevisionsService } from '../revisions.service.js';
import { SessionWriter, type SessionWrite } from '../session-writer.service.js';
import { SessionsService } from '../sessions.service.js';
import { ImageSweeper } from '../storage/image-sweeper.service.js';
import type { ErasedItemDto, ErasureBody, ErasureDto } from './curation.dto.js';
import { CurationRepository, type Outline } from './curation.repository.js';
import { sortedUnique } from './sorted-unique.js';

@Injectable()
export class ErasureService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
    private readonly repository: CurationRepository,
    private readonly trash: TrashRepository,
    private readonly sweeper: ImageSweeper,
  ) {}

  /** Erases all of the chosen iterations or none, or without `apply` only shows them. */
  async erase(
    sessionId: string,
    { indices, rejected, apply, permanent }: ErasureBody,
  ): Promise<ErasureDto> {
    if (Boolean(rejected) === (indices !== undefined)) {
      throw invalid('Give either indices or rejected: true.');
    }
    if (!apply) return this.run(await this.sessions.get(sessionId), indices);

    const summary = `Erased {iterations} of {sessions}${permanent ? ' for good' : ''}`;
    const action = { kind: 'erase', summary, isPermanent: permanent } as const;
    return this.writer.write(sessionId, { action }, async (write) => {
      const erasure = await this.run(write.session, indices, write);
      if (permanent) {
        await this.trash.forgetIterations(write.session.key, [...write.indices]);
        write.afterCommit.push(() => this.sweeper.sweep());
      }
      return erasure;
    });
  }

  private async run(
    session: Session,
    chosen: number[] | undefined,
    write?: SessionWrite,
  ): Promise<ErasureDto> {
    const indices = sortedUnique(chosen ?? (await this.repository.findRejected(session)));
    await this.iterations.checkLive(session, indices);
    const items = (await this.repository.findOutlines(session, indices)).map(toErasedItem);
    if (write) await this.revisions.erase(write, indices);
    return { applied: write !== undefined, items, session: toSessionDto(session) };
  }
}

function toErasedItem({ index, prompt, fileName, rating, labels }: Outline): ErasedItemDto {
  return { index, prompt, fileName, rating, labels };
}
