import { IntersectionType } from '@nestjs/swagger';
import { ImageSources } from '../../library/recording/image-sources.service.js';
import { RecordingService } from '../../library/recording/recording.service.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { IndicesField, TextField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { AnnotationsService } from '../../sessions/curation/annotations.service.js';
import { AmendmentBody, AnnotationDto } from '../../sessions/curation/curation.dto.js';
import { defineTool } from '../tool.js';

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

export const annotateIterationTool = defineTool({
  name: 'annotate-iteration',
  title: 'Rate, note or amend',
  description:
    'Rate, reject, note or reparent iterations, or correct or complete the record of one.',
  effect: 'overwrites',
  input: AnnotateIterationInput,
  output: AnnotationDto,
  services: {
    resolution: ResolutionService,
    annotations: AnnotationsService,
    sources: ImageSources,
    recording: RecordingService,
  },
  async call(input, { resolution, annotations, sources, recording }, { caller }) {
    const { sessionId, iterationIndex, reference, image, imagePath, ...rest } = input;
    const { indices: several, ...body } = rest;
    if (several && (iterationIndex ?? reference) !== undefined) {
      const sentence = 'Give only one of indices, iterationIndex and reference.';
      throw new PentimentoError('VALIDATION_FAILED', sentence);
    }
    const indices = several ?? [await resolution.indexToWrite(input)];
    const file = await sources.load({ image, imagePath }, caller);
    if (file) {
      const [index, other] = indices;
      if (index === undefined || other !== undefined) {
        throw new PentimentoError(
          'VALIDATION_FAILED',
          'Give a picture to one iteration at a time.',
        );
      }
      await recording.attachImage(sessionId, index, file);
      if (Object.values<unknown>(body).every((value) => value === undefined))
        return { data: { indices } };
    }
    return { data: await annotations.annotate(sessionId, indices, body) };
  },
});
