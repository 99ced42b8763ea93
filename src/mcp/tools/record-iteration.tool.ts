import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { storableName } from '../../library/files/file-names.js';
import { ImageSources } from '../../library/recording/image-sources.service.js';
import {
  Idempotent,
  RecordedIterationDto,
  RecordIterationBody,
} from '../../library/recording/recording.dto.js';
import { RecordingService } from '../../library/recording/recording.service.js';
import { TextField } from '../../platform/input/fields.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import type { Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';

class RecordIterationInput extends IntersectionType(
  SessionParams,
  RecordIterationBody,
  Idempotent,
) {
  @TextField({
    optional: true,
    maxLength: 4096,
    description: 'Over HTTP, only under PENTIMENTO_IMPORT_ROOTS.',
  })
  imagePath?: string;

  @TextField({ optional: true, minLength: 1, maxLength: 255 })
  fileName?: string;
}

@Injectable()
export class RecordIterationTool implements Tool<RecordIterationInput> {
  readonly spec: ToolSpec<RecordIterationInput> = {
    name: 'record-iteration',
    title: 'Record an iteration',
    description:
      'Save a generated image as the next iteration of a session, made if new (an id like logo-v2). Call it after each generation. ' +
      'Give imagePath or imageUrl; never retype base64. With no image, give prompt and dimensions. ' +
      'Send a seed beyond 2^53 as a string.',
    effect: 'adds',
    downloads: true,
    input: RecordIterationInput,
    output: RecordedIterationDto,
  };

  constructor(
    private readonly recording: RecordingService,
    private readonly sources: ImageSources,
  ) {}

  async call(input: RecordIterationInput, { caller }: ToolContext): Promise<ToolOutcome> {
    const { sessionId, idempotencyKey, image, imagePath, imageUrl, fileName, ...fields } = input;
    const loaded = await this.sources.load({ image, imagePath, imageUrl }, caller);
    const file = loaded && { ...loaded, name: fileName ? storableName(fileName) : loaded.name };
    return {
      data: await this.recording.record(sessionId, { fields, file, idempotencyKey, caller }),
    };
  }
}
