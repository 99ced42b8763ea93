import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { LabelMoveDto } from '../dto/label.dto.js';
import type { Label } from '../entities/label.entity.js';
import type { Session } from '../entities/session.entity.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { SessionWriter } from '../session-writer.service.js';
import { SessionsRepository } from '../sessions.repository.js';
import { LabelsRepository } from './labels.repository.js';

@Injectable()
export class LabelsService {
  constructor(
    private readonly labels: LabelsRepository,
    private readonly sessions: SessionsRepository,
    private readonly iterations: IterationsService,
    private readonly writer: SessionWriter,
  ) {}

  list(session: Session): Promise<Label[]> {
    return this.labels.list(session.key);
  }

  put(sessionId: string, label: string, iterationIndex: number): Promise<LabelMoveDto> {
    const summary = 'Labelled {iterations} of {sessions}';
    const action = { kind: 'label', summary, quote: label } as const;
    return this.writer.write(sessionId, { action }, async ({ session, indices }) => {
      await this.iterations.checkLive(session, [iterationIndex]);
      indices.add(iterationIndex);
      const before = await this.labels.find(session.key, label);
      await this.labels.put({ sessionKey: session.key, name: label, iterationIndex });
      await this.sessions.update(session, {});
      return { label, iterationIndex, previousIndex: before?.iterationIndex ?? null };
    });
  }

  remove(sessionId: string, label: string): Promise<LabelMoveDto> {
    const summary = 'Took a label off {iterations} of {sessions}';
    const action = { kind: 'label', summary, quote: label } as const;
    return this.writer.write(sessionId, { action }, async ({ session, indices }) => {
      const before = await this.labels.find(session.key, label);
      if (!before) {
        throw new PentimentoError('NOT_FOUND', `Session '${sessionId}' has no label '${label}'.`);
      }
      indices.add(before.iterationIndex);
      await this.labels.delete({ sessionKey: session.key, name: label });
      await this.sessions.update(session, {});
      return { label, iterationIndex: null, previousIndex: before.iterationIndex };
    });
  }
}
