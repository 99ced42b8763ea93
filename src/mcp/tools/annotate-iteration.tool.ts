import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { ImageSources } from '../../library/recording/image-sources.service.js';
import { RecordingService } from '../../library/recording/recording.service.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { IndicesField, TextField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { AnnotationsService } from '../../sessions/curation/annotations.service.js';
import { AmendmentBody, AnnotationDto } from '../../sessions/curation/curation.dto.js';
import type { Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';

class AnnotateIterationInput extends IntersectionType(IterationChoice, AmendmentBody) {
  @IndicesField({ optional: true, description: 'Several, in place of one.' })
  indices?: number[];

  @TextField({
    optional: true,
    maxLength: 4096,
    description: 'For one recorded without a picture.',
  })
  imagePath?: string;

  @TextField({ optional: true })
  image?: string;
}

@Injectable()
export class AnnotateIterationTool implements Tool<AnnotateIterationInput> {
  readonly spec: ToolSpec<AnnotateIterationInput> = {
    name: 'annotate-iteration',
    title: 'Rate, note or amend',
    description:
      'Rate, reject, note or reparent iterations, or correct or complete the record of one.',
    effect: 'overwrites',
    input: AnnotateIterationInput,
    output: AnnotationDto,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly annotations: AnnotationsService,
    private readonly sources: ImageSources,
    private readonly recording: RecordingService,
  ) {}

  async call(input: AnnotateIterationInput, { caller }: ToolContext): Promise<ToolOutcome> {
    const {
      sessionId,
      iterationIndex,
      reference,
      indices: several,
      image,
      imagePath,
      ...body
    } = input;
    if (several && (iterationIndex ?? reference) !== undefined) {
      throw invalid('Give only one of indices, iterationIndex and reference.');
    }
    const indices = several ?? [await this.resolution.indexToWrite(input)];
    const file = await this.sources.load({ image, imagePath }, caller);
    if (file) {
      const [index, other] = indices;
      if (index === undefined || other !== undefined) {
        throw invalid('Give a picture to one iteration at a time.');
      }
      await this.recording.attachImage(sessionId, index, file);
      if (Object.values<unknown>(body).every((value) => value === undefined))
        return { data: { indices } };
    }
    return { data: await this.annotations.annotate(sessionId, indices, body) };
  }
}
