import { PreviewsService } from '../../images/previews.service.js';
import { IntegerField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { PICTURE_SIZE } from '../budgets.js';
import { defineTool } from '../tool.js';

class PreviewIterationInput extends IterationChoice {
  @IntegerField({
    optional: true,
    minimum: 16,
    maximum: 2048,
    default: PICTURE_SIZE,
    description: 'Longest side in pixels.',
  })
  maxSize: number = PICTURE_SIZE;
}

export const previewIterationTool = defineTool({
  name: 'preview-iteration',
  title: 'Preview an iteration',
  description: 'Look at one iteration: its picture, prompt and settings.',
  effect: 'reads',
  input: PreviewIterationInput,
  services: {
    resolution: ResolutionService,
    sessions: SessionsService,
    iterations: IterationsService,
    presenter: IterationPresenter,
    previews: PreviewsService,
  },
  async call(input, { resolution, sessions, iterations, presenter, previews }) {
    const { sessionId, maxSize } = input;
    const iteration = await sessions.read(sessionId, async () => {
      const index = await resolution.indexToRead(input);
      return iterations.get(await sessions.get(sessionId), index);
    });
    const data = presenter.present(sessionId, iteration);
    const { image } = iteration;
    if (!image) return { data };

    const picture = {
      label: `Iteration ${iteration.index}`,
      render: (maxBytes: number) => previews.forChat(image, maxSize, maxBytes),
    };
    return { data, pictures: [picture] };
  },
});
