import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { BooleanField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { LabelMoveDto, LabelParams } from '../../sessions/dto/label.dto.js';
import { LabelsService } from '../../sessions/labels/labels.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class LabelIterationInput extends IntersectionType(LabelParams, IterationChoice) {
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
    effect: 'overwrites',
    input: LabelIterationInput,
    output: LabelMoveDto,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly labels: LabelsService,
  ) {}

  async call(input: LabelIterationInput): Promise<ToolOutcome> {
    const { sessionId, label, remove } = input;
    if (remove) return { data: await this.labels.remove(sessionId, label) };
    const iterationIndex = await this.resolution.indexToWrite(input);
    return { data: await this.labels.put(sessionId, label, iterationIndex) };
  }
}
