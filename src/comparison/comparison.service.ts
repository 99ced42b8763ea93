import { Injectable } from '@nestjs/common';
import { textOf } from '../generators/json-fields.js';
import { NEGATIVE_PROMPT } from '../generators/recipe.js';
import { OriginalsService } from '../images/originals.service.js';
import { PreviewsService } from '../images/previews.service.js';
import { PublicAddress } from '../platform/config/public-address.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { withQuery } from '../platform/http/api-path.js';
import { IterationPresenter } from '../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../sessions/iterations/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { findDifferences, type PictureLikeness } from './diff/differences.js';
import type { WorkflowDiff } from './diff/workflow-diff.js';
import type {
  ComparedIterationDto,
  CompareQuery,
  ComparisonDto,
  PairQuery,
} from './dto/comparison.dto.js';
import type { DifferencesDto } from './dto/differences.dto.js';
import { PathService } from './history/path.service.js';
import type { ImageMode } from './image-mode.js';
import type { IterationPair, SessionIteration } from './iteration-pair.js';
import { Base64 } from './send-comparison.js';
import { VisualService } from './visual.service.js';
import { WorkerPool } from './worker-pool.service.js';
import { WorkflowsService } from './workflows.service.js';

/** Up to this much prompt text is compared in a few milliseconds, less than a thread would cost. */
const MAX_INLINE_CHARACTERS = 8_000;

@Injectable()
export class ComparisonService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly presenter: IterationPresenter,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
    private readonly visuals: VisualService,
    private readonly workflows: WorkflowsService,
    private readonly paths: PathService,
    private readonly pool: WorkerPool,
    private readonly address: PublicAddress,
  ) {}

  async getPair(sessionId: string, query: PairQuery): Promise<IterationPair> {
    const { iterationIndex1: index1, iterationIndex2: index2, sessionId2 = sessionId } = query;
    if (sessionId2 === sessionId && index1 === index2) {
      await this.sessions.get(sessionId);
      throw new PentimentoError(
        'SAME_ITERATION',
        `iterationIndex1 and iterationIndex2 are the same (${index1}); choose two different iterations.`,
      );
    }
    // One query usually finds both. If one is missing, `get` throws the error that says why.
    const found =
      sessionId2 === sessionId
        ? await this.iterations.findBySessionId(sessionId, [index1, index2])
        : undefined;
    const get = async (id: string, index: number): Promise<SessionIteration> => ({
      ...(found?.get(index) ?? (await this.iterations.get(await this.sessions.get(id), index))),
      sessionId: id,
    });
    const first = await get(sessionId, index1);
    first.parent = found?.get(first.parentIndex ?? -1);
    return [first, await get(sessionId2, index2)];
  }

  async compare(
    pair: IterationPair,
    { images = 'full', visual = false }: Pick<CompareQuery, 'images' | 'visual'>,
  ): Promise<ComparisonDto> {
    const [first, second] = pair;
    const [iteration1, iteration2, differences] = await Promise.all([
      this.present(first, images),
      this.present(second, images),
      visual ? this.differencesWithPixels(pair) : this.differences(pair),
    ]);
    const sessionId2 = second.sessionId === first.sessionId ? undefined : second.sessionId;
    const page = `/sessions/${first.sessionId}/compare/${first.index}/${second.index}`;
    const viewUrl = this.address.pageLink(withQuery(page, { sessionId2 }));
    return { iteration1, iteration2, sessionId2, differences, viewUrl };
  }

  async differences(pair: IterationPair, known?: PictureLikeness): Promise<DifferencesDto> {
    const [first, second] = pair;
    const [workflow, path] = await Promise.all([
      this.workflows.diff(first, second),
      first.sessionId === second.sessionId ? this.paths.find(pair) : undefined,
    ]);
    const pictures = known ?? (await this.likenessOf(pair, workflow));
    const context = { workflow, instructions: path?.instructions };
    const { line, ...differences } =
      textLengthOf(first) + textLengthOf(second) <= MAX_INLINE_CHARACTERS
        ? findDifferences(first, second, pictures, context)
        : await this.pool.run('findDifferences', first, second, pictures, context);
    if (path) {
      differences.warnings.push(...path.warnings);
      differences.path = await this.paths.describe(pair, path, line);
    }
    return differences;
  }

  private async differencesWithPixels(pair: IterationPair): Promise<DifferencesDto> {
    const withoutImage = pair.find(({ image }) => !image);
    if (withoutImage) {
      const differences = await this.differences(pair, 'unknown');
      differences.warnings.push(
        `Iteration ${withoutImage.index} has no image, so no pixels were compared.`,
      );
      return differences;
    }
    const visual = await this.visuals.measure(pair);
    const differences = await this.differences(pair, visual.identical ? 'same' : 'different');
    if (visual.note) differences.warnings.push(visual.note);
    return { ...differences, visual };
  }

  private async likenessOf(pair: IterationPair, workflow?: WorkflowDiff): Promise<PictureLikeness> {
    const [{ image: first }, { image: second }] = pair;
    if (!first || !second) return 'unknown';
    if (first.hash === second.hash) return 'same';
    // Files with equal graphs may differ only in where the nodes were dragged, so ask the pixels.
    if (workflow?.changes?.length !== 0) return 'different';
    try {
      return (await this.visuals.measure(pair)).identical ? 'same' : 'different';
    } catch (error) {
      if (error instanceof PentimentoError) return 'unknown';
      throw error;
    }
  }

  async present(iteration: SessionIteration, mode: ImageMode): Promise<ComparedIterationDto> {
    const fields = this.presenter.present(iteration.sessionId, iteration);
    if (!iteration.image || mode === 'none' || mode === 'attached') {
      return { ...fields, imageIsPreview: false, image: Base64.EMPTY };
    }
    const { bytes, mimeType, isPreview } =
      mode === 'preview'
        ? await this.previews.tiny(iteration.image)
        : { ...(await this.originals.read(iteration.image)), isPreview: false };
    return { ...fields, mimeType, imageIsPreview: isPreview, image: new Base64(bytes) };
  }
}

function textLengthOf({ prompt, revisedPrompt, parameters }: SessionIteration): number {
  const negative = textOf(parameters[NEGATIVE_PROMPT]);
  return prompt.length + (revisedPrompt?.length ?? 0) + (negative?.length ?? 0);
}
