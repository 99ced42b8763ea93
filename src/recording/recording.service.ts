import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { isJsonObject } from '../common/json.js';
import { PentimentoError } from '../common/pentimento.error.js';
import type { InspectedImage } from '../images/image.js';
import { inspectImage } from '../images/inspect-image.js';
import type { IterationDto } from '../sessions/dto/iteration.dto.js';
import { IterationPresenter } from '../sessions/iteration.presenter.js';
import type { Iteration, IterationDraft } from '../sessions/iteration.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { RevisionsService } from '../sessions/revisions.service.js';
import { type SessionWrite, SessionWriter } from '../sessions/session-writer.service.js';
import { draftOf } from './draft.js';
import { ReceiptsRepository } from './receipts.repository.js';
import type { IterationFields, RecordedIterationDto } from './recording.dto.js';

export interface ImageFile {
  bytes: Buffer;
  name?: string;
}

export interface RecordRequest {
  fields: IterationFields;
  file?: ImageFile;
  idempotencyKey?: string;
}

interface Recorded {
  iteration: Iteration;
  sessionCreated: boolean;
}

@Injectable()
export class RecordingService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
    private readonly receipts: ReceiptsRepository,
    private readonly presenter: IterationPresenter,
  ) {}

  async record(sessionId: string, request: RecordRequest): Promise<RecordedIterationDto> {
    const { fields, file, idempotencyKey } = request;
    const image = file && (await inspectImage(file.bytes));
    const { draft, warnings } = draftOf(fields, image, file?.name);

    const options = { createSession: true, images: image ? [image] : [] };
    const { iteration, sessionCreated } = await this.writer.write(sessionId, options, (write) => {
      const append = (): Promise<Recorded> => this.append(write, draft, fields.parentIndex);
      return idempotencyKey === undefined
        ? append()
        : this.once(write, idempotencyKey, hashOf(fields, image), append);
    });
    return { ...this.presenter.present(sessionId, iteration), sessionCreated, warnings };
  }

  async attachImage(sessionId: string, index: number, file?: ImageFile): Promise<IterationDto> {
    if (!file) throw new PentimentoError('VALIDATION_FAILED', 'image is required.');
    const image = await inspectImage(file.bytes);
    const iteration = await this.revisions.attachImage(sessionId, index, image);
    return this.presenter.present(sessionId, iteration);
  }

  private async append(
    write: SessionWrite,
    draft: Omit<IterationDraft, 'parentIndex'>,
    chosenParent: number | undefined,
  ): Promise<Recorded> {
    const { session, sessionCreated } = write;
    if (chosenParent !== undefined) await this.iterations.get(session, chosenParent);
    const parentIndex = chosenParent ?? session.currentIndex;
    await this.revisions.append(write, [{ ...draft, parentIndex }]);
    return {
      iteration: await this.iterations.get(session, session.iterationCount - 1),
      sessionCreated,
    };
  }

  private async once(
    write: SessionWrite,
    idempotencyKey: string,
    requestHash: string,
    append: () => Promise<Recorded>,
  ): Promise<Recorded> {
    const receipt = await this.receipts.find(write, idempotencyKey);
    if (!receipt) {
      const recorded = await append();
      const iterationIndex = recorded.iteration.index;
      await this.receipts.insert(write, { idempotencyKey, requestHash, iterationIndex });
      return recorded;
    }
    if (receipt.requestHash !== requestHash) {
      throw new PentimentoError(
        'CONFLICT',
        `This idempotency key recorded iteration ${receipt.iterationIndex} from another request; use a new key.`,
      );
    }
    const iteration = await this.iterations.get(write.session, receipt.iterationIndex);
    return { iteration, sessionCreated: receipt.sessionCreated };
  }
}

/** The same for equal requests, whichever way the image came and however the keys were ordered. */
function hashOf(fields: IterationFields, image: InspectedImage | undefined): string {
  const canonical = JSON.stringify([fields, image?.facts.hash], (_key, value: unknown) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return createHash('sha256').update(canonical).digest('hex');
}
