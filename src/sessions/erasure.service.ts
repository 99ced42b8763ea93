import { Injectable } from '@nestjs/common';
import type { Session } from './entities/session.entity.js';
import { IterationsService } from './iterations.service.js';
import { RevisionsService } from './revisions.service.js';
import { SessionWriter } from './session-writer.service.js';

@Injectable()
export class ErasureService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
  ) {}

  /** All of them, or none. */
  erase(sessionId: string, indices: number[]): Promise<Session> {
    return this.writer.write(sessionId, {}, async (write) => {
      await this.revisions.erase(write, await this.iterations.getStored(write.session, indices));
      return write.session;
    });
  }
}
