import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { isMaskedCopy } from '../../generators/provenance.js';
import { readGeneration, type Sidecar } from '../../generators/read-generation.js';
import { inspectImage } from '../../images/formats/inspect-image.js';
import type { InspectedImage } from '../../images/image.js';
import type { Caller } from '../../platform/auth/caller.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { isJsonObject } from '../../platform/text/json.js';
import type { IterationDto } from '../../sessions/dto/iteration.dto.js';
import {
  type Iteration,
  ITERATION_DEFAULTS,
  type IterationDraft,
} from '../../sessions/iterations/iteration.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import { SessionWriter, type SessionWrite } from '../../sessions/session-writer.service.js';
import { rereadChanges } from '../reread/reread-changes.js';
import { draftOf, type DraftWithoutParent } from './draft.js';
import type { ImageFile } from './fetch-image.js';
import { GivenInputs } from './given-inputs.service.js';
import { InpaintSources } from './inpaint-sources.service.js';
import type { Receipt } from './receipt.entity.js';
import { RecordingRepository, type Retry } from './recording.repository.js';
import type { IterationFields, RecordedIterationDto } from './recording.dto.js';

const RECORDING = { kind: 'record', summary: 'Recorded {iterations} in {sessions}' } as const;
const ATTACHING = {
  kind: 'amend',
  summary: 'Gave a picture to {iterations} of {sessions}',
} as const;

interface RecordRequest {
  fields: IterationFields;
  file?: ImageFile;
  sidecars?: Sidecar[];
  idempotencyKey?: string;
  caller: Caller;
}

@Injectable()
export class RecordingService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
    private readonly givenInputs: GivenInputs,
    private readonly inpaintSources: InpaintSources,
    private readonly repository: RecordingRepository,
    private readonly presenter: IterationPresenter,
  ) {}

  async record(sessionId: string, request: RecordRequest): Promise<RecordedIterationDto> {
    const { fields, file, sidecars = [], idempotencyKey, caller } = request;
    if (fields.newRoot && fields.parentIndex !== undefined) {
      throw invalid('Give newRoot or parentIndex, not both.');
    }
    if (!file && sidecars.length > 0) {
      throw invalid('Send a sidecar together with its image.');
    }
    const image = file && (await inspectImage(file.bytes));
    const { draft, warnings } = draftOf(fields, image && { image, name: file.name, sidecars });
    const given = fields.inputs && (await this.givenInputs.load(fields.inputs, caller));
    if (given) draft.inputs = given.inputs;
    const retry =
      idempotencyKey === undefined
        ? undefined
        : {
            idempotencyKey,
            requestHash: hashRequest({ ...fields, inputs: given?.inputs }, image),
          };

    const images = [image ?? [], given?.images ?? []].flat();
    const options = { action: RECORDING, createSession: true, images };
    const { iteration, sessionCreated } = await this.writer.write(
      sessionId,
      options,
      async (write) => {
        const receipt = retry && (await this.findReceipt(write, retry));
        if (!receipt && fields.parentIndex !== undefined) {
          await this.iterations.get(write.session, fields.parentIndex);
        }
        const iteration = receipt
          ? await this.iterations.get(write.session, receipt.iterationIndex)
          : await this.append(write, draft, fields);
        if (retry && !receipt) await this.repository.insertReceipt(write, retry, iteration.index);
        const holder = image && (await this.repository.findHolder(write, image.facts.hash));
        if (holder !== undefined && holder !== iteration.index) {
          warnings.push(`The session has this picture already, as iteration ${holder}.`);
        }
        return { iteration, sessionCreated: (receipt ?? write).sessionCreated };
      },
    );
    const asParent = !fields.newRoot && fields.parentIndex === undefined;
    const linked =
      !given && iteration.inputs.some(isMaskedCopy)
        ? await this.inpaintSources.link(sessionId, iteration.index, { asParent })
        : undefined;
    return { ...this.presenter.present(sessionId, linked ?? iteration), sessionCreated, warnings };
  }

  /**
   * Records what was generated from `parentIndex`, even if that has been erased meanwhile. A picture
   * that the session has is not added again.
   */
  async recordResult(
    sessionId: string,
    parentIndex: number,
    file: ImageFile,
  ): Promise<{ index: number; hash: string }> {
    const image = await inspectImage(file.bytes);
    const { hash } = image.facts;
    const { draft } = draftOf({}, { ...file, image, sidecars: [] });
    const action = {
      kind: 'record',
      summary: `Recorded {iterations} in {sessions} from a rerun of iteration ${parentIndex}`,
    } as const;
    return this.writer.write(sessionId, { action, images: [image] }, async (write) => {
      const index = await this.repository.findHolder(write, hash);
      if (index === undefined)
        return { index: (await this.append(write, draft, { parentIndex })).index, hash };
      // An import came first, and could only guess the parent.
      const known = await this.iterations.getStored(write.session, index);
      if (index > parentIndex && known.parentBy !== 'given') {
        await this.revisions.change(write, [index], { parentIndex, parentBy: 'given' });
      }
      return { index, hash };
    });
  }

  /**
   * Completes an iteration that was recorded without its picture. It takes the picture's size, as
   * the one given was a guess, and from its metadata whatever the caller did not give.
   */
  async attachImage(sessionId: string, index: number, file?: ImageFile): Promise<IterationDto> {
    if (!file) throw invalid('image is required.');
    const { bytes, facts } = await inspectImage(file.bytes);
    const read = readGeneration(bytes, [], file.name);
    const options = { action: ATTACHING, images: [{ bytes, facts }] };
    const iteration = await this.writer.write(sessionId, options, async (write) => {
      const stored = await this.iterations.getStored(write.session, index);
      if (!stored.image) {
        const dimensions = { width: facts.width, height: facts.height };
        const changes = { ...rereadChanges(stored, read, false), image: facts, dimensions };
        await this.revisions.change(write, [index], changes);
      } else if (stored.image.hash !== facts.hash) {
        throw new PentimentoError(
          'CONFLICT',
          `Iteration ${index} has an image already, which never changes; record a new iteration.`,
        );
      }
      return this.iterations.get(write.session, index);
    });
    return this.presenter.present(sessionId, iteration);
  }

  private async append(
    write: SessionWrite,
    draft: DraftWithoutParent,
    { parentIndex, newRoot = false }: IterationFields,
  ): Promise<Iteration> {
    const { session } = write;
    const parent: Pick<IterationDraft, 'parentIndex' | 'parentBy' | 'followsSource'> =
      newRoot || parentIndex !== undefined
        ? { parentIndex: parentIndex ?? null, parentBy: 'given' }
        : {
            parentIndex: session.currentIndex,
            parentBy: (await this.revisions.isRolledBack(session)) ? 'given' : 'order',
            followsSource: true,
          };
    const inputs = await this.givenInputs.complete(session, draft.inputs ?? []);
    const index = session.iterationCount;
    await this.revisions.append(write, [{ ...draft, ...parent, inputs }]);
    // Only the database can link its inputs to other iterations. All else is known here.
    if (inputs.length > 0) return this.iterations.get(session, index);
    return { ...ITERATION_DEFAULTS, ...draft, ...parent, index, labels: [], inputs: [] };
  }

  private async findReceipt(write: SessionWrite, retry: Retry): Promise<Receipt | null> {
    const receipt = await this.repository.findReceipt(write, retry.idempotencyKey);
    if (!receipt || receipt.requestHash === retry.requestHash) return receipt;
    throw new PentimentoError(
      'CONFLICT',
      `This idempotency key recorded iteration ${receipt.iterationIndex} from another request; use a new key.`,
    );
  }
}

/** The same for equal requests, whichever way the image came and however the keys were ordered. */
function hashRequest(fields: object, image: InspectedImage | undefined): string {
  const canonical = JSON.stringify([fields, image?.facts.hash], (_key, value: unknown) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return createHash('sha256').update(canonical).digest('hex');
}
