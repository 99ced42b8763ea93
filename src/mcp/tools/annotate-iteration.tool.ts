import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { IndicesField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { AnnotationsService } from '../../sessions/curation/annotations.service.js';
import { AnnotationBody, AnnotationDto } from '../../sessions/curation/curation.dto.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class AnnotateIterationInput extends IntersectionType(IterationChoice, AnnotationBody) {
  @IndicesField({ optional: true, description: 'Several, in place of one.' })
  indices?: number[];
}

@Injectable()
export class AnnotateIterationTool implements Tool<AnnotateIterationInput> {
  readonly spec: ToolSpec<AnnotateIterationInput> = {
    name: 'annotate-iteration',
    title: 'Rate, note or reparent',
    description: 'Rate or reject iterations, put a note on them, or correct their parent.',
    effect: 'overwrites',
    input: AnnotateIterationInput,
    output: AnnotationDto,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly annotations: AnnotationsService,
  ) {}

  async call(input: AnnotateIterationInput): Promise<ToolOutcome> {
    if (input.indices && (input.iterationIndex ?? input.reference) !== undefined) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        'Give only one of indices, iterationIndex and reference.',
      );
    }
    const indices = input.indices ?? [await this.resolution.indexToWrite(input)];
    return { data: await this.annotations.annotate(input.sessionId, indices, input) };
  }
}
