import { Injectable } from '@nestjs/common';
import { BooleanField, IntegerField } from '../../common/input/fields.js';
import { PentimentoError } from '../../common/pentimento.error.js';
import { LabelMoveDto, LabelParams } from '../../sessions/dto/label.dto.js';
import { LabelsService } from '../../sessions/labels.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class LabelIterationInput extends LabelParams {
  @IntegerField({ optional: true, description: '0-based index; required unless removing.' })
  iterationIndex?: number;

  @BooleanField({ optional: true, description: 'Removes the label instead.' })
  remove?: boolean;
}

@Injectable()
export class LabelIterationTool implements Tool<LabelIterationInput> {
  readonly spec: ToolSpec<LabelIterationInput> = {
    name: 'label-iteration',
    title: 'Label an iteration',
    description:
      'Name an iteration (final, client-pick: lower-case letters, digits and -) so that the reference @final finds it. ' +
      'A label that is in use moves.',
    effect: 'moves',
    input: LabelIterationInput,
    output: LabelMoveDto,
  };

  constructor(private readonly labels: LabelsService) {}

  async call(input: LabelIterationInput): Promise<ToolOutcome> {
    const { sessionId, label, iterationIndex, remove } = input;
    if (remove) return { data: await this.labels.remove(sessionId, label) };
    if (iterationIndex === undefined) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        'iterationIndex is required, unless remove is true.',
      );
    }
    return { data: await this.labels.put(sessionId, label, iterationIndex) };
  }
}
