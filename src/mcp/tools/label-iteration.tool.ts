import { IntersectionType } from '@nestjs/swagger';
import { BooleanField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { LabelMoveDto, LabelParams } from '../../sessions/dto/label.dto.js';
import { LabelsService } from '../../sessions/labels/labels.service.js';
import { defineTool } from '../tool.js';

class LabelIterationInput extends IntersectionType(LabelParams, IterationChoice) {
  @BooleanField({ optional: true, description: 'Removes the label instead.' })
  remove?: boolean;
}

export const labelIterationTool = defineTool({
  name: 'label-iteration',
  title: 'Label an iteration',
  description:
    'Name an iteration (final, client-pick: lower-case letters, digits and -) so that the reference @final finds it. ' +
    'A label that is in use moves.',
  effect: 'overwrites',
  input: LabelIterationInput,
  output: LabelMoveDto,
  services: { resolution: ResolutionService, labels: LabelsService },
  async call(input, { resolution, labels }) {
    const { sessionId, label, remove } = input;
    if (remove) return { data: await labels.remove(sessionId, label) };
    const iterationIndex = await resolution.indexToWrite(input);
    return { data: await labels.put(sessionId, label, iterationIndex) };
  },
});
