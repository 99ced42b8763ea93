import { Injectable } from '@nestjs/common';
import { PreviewsService } from '../../images/previews.service.js';
import { IntegerField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { PICTURE_SIZE } from '../budgets.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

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

@Injectable()
export class PreviewIterationTool implements Tool<PreviewIterationInput> {
  readonly spec: ToolSpec<PreviewIterationInput> = {
    name: 'preview-iteration',
    title: 'Preview an iteration',
    description: 'Look at one iteration: its picture, prompt and settings.',
    effect: 'reads',
    input: PreviewIterationInput,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly presenter: IterationPresenter,
    private readonly previews: PreviewsService,
  ) {}

  async call(input: PreviewIterationInput): Promise<ToolOutcome> {
    const { sessionId, maxSize } = input;
    const iteration = await this.sessions.read(sessionId, async () => {
      const index = await this.resolution.indexToRead(input);
      return this.iterations.get(await this.sessions.get(sessionId), index);
    });
    const data = this.presenter.present(sessionId, iteration);
    const { image } = iteration;
    if (!image) return { data };

    const picture = {
      label: `Iteration ${iteration.index}`,
      render: (maxBytes: number) => this.previews.forChat(image, maxSize, maxBytes),
    };
    return { data, pictures: [picture] };
  }
}
