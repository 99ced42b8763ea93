import { win32 } from 'node:path';
import { Injectable } from '@nestjs/common';
import { inspectImage } from '../../images/formats/inspect-image.js';
import type { InspectedImage } from '../../images/image.js';
import type { Caller } from '../../platform/auth/caller.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { formatBytes, LIMITS } from '../../platform/limits.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { StoredInput } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { storableName } from '../files/file-names.js';
import { ImageSources } from './image-sources.service.js';
import type { IterationFields } from './recording.dto.js';

interface LoadedInputs {
  inputs: StoredInput[];
  /** The pictures among them, to be kept. */
  images: InspectedImage[];
}

/** The pictures that a caller says went into an iteration. */
@Injectable()
export class GivenInputs {
  constructor(
    private readonly sources: ImageSources,
    private readonly iterations: IterationsService,
  ) {}

  async load(given: NonNullable<IterationFields['inputs']>, caller: Caller): Promise<LoadedInputs> {
    if (given.length > LIMITS.inputs) throw invalid(`Give at most ${LIMITS.inputs} inputs.`);
    const loaded: LoadedInputs = { inputs: [], images: [] };
    let bytes = 0;
    for (const [position, { role, index, fileName, ...source }] of given.entries()) {
      if ([index, ...Object.values(source)].filter((way) => way !== undefined).length !== 1) {
        throw invalid(`inputs[${position}] needs either an index or a picture, and only one.`);
      }
      const file = await this.sources.load(source, caller);
      if (!file && index === undefined)
        throw invalid(`The picture of inputs[${position}] is empty.`);
      if ((bytes += file?.bytes.length ?? 0) > LIMITS.imageBytes) {
        throw new PentimentoError(
          'TOO_LARGE',
          `The input pictures together are larger than ${formatBytes(LIMITS.imageBytes)}.`,
        );
      }
      const image = file && (await inspectInput(file.bytes, position));
      if (image) loaded.images.push(image);
      loaded.inputs.push({
        role,
        fileName:
          fileName === undefined ? (file?.name ?? null) : storableName(win32.basename(fileName)),
        imageHash: image?.facts.hash ?? null,
        ...(image ? { image: image.facts } : { index }),
      });
    }
    return loaded;
  }

  /** Gives each input that names an iteration the hash of its picture, which outlasts a move. */
  async complete(session: Session, inputs: StoredInput[]): Promise<StoredInput[]> {
    const completed: StoredInput[] = [];
    for (const input of inputs) {
      if (input.index === undefined) {
        completed.push(input);
        continue;
      }
      const { source, image } = await this.iterations.getStored(session, input.index);
      const fileName = input.fileName ?? source?.fileName ?? null;
      completed.push({ ...input, fileName, imageHash: image?.hash ?? null });
    }
    return completed;
  }
}

/** A refusal says which of the request's pictures it is about. */
function inspectInput(bytes: Buffer, position: number): Promise<InspectedImage> {
  return inspectImage(bytes).catch((error: unknown) => {
    if (!(error instanceof PentimentoError)) throw error;
    throw new PentimentoError(error.code, `inputs[${position}]: ${error.message}`);
  });
}
