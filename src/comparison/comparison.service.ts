import { Injectable } from '@nestjs/common';
import { NEGATIVE_PROMPT } from '../generators/recipe.js';
import type { ImageFacts, Picture } from '../images/image.js';
import { OriginalsService } from '../images/originals.service.js';
import { PreviewsService } from '../images/previews.service.js';
import type { ImageMode } from '../platform/common/image-mode.js';
import { PentimentoError } from '../platform/common/pentimento.error.js';
import { PublicAddress } from '../platform/config/public-address.js';
import type { Iteration } from '../sessions/iteration.js';
import { IterationPresenter } from '../sessions/iteration.presenter.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { Base64 } from './base64.js';
import { DiffPool } from './diff-pool.service.js';
import { findDifferences } from './diff/differences.js';
import type { PictureLikeness } from './diff/warnings.js';
import type { WorkflowDiff } from './diff/workflow-diff.js';
import type { CompareQuery, PairQuery } from './dto/compare.query.js';
import type { ComparedIterationDto, ComparisonDto } from './dto/comparison.dto.js';
import type { DifferencesDto } from './dto/differences.dto.js';
import { PathService } from './history/path.service.js';
import { WorkflowsService } from './history/workflows.service.js';
import type { IterationPair } from './iteration-pair.js';
import { VisualService } from './visual.service.js';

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
    private readonly pool: DiffPool,
    private readonly address: PublicAddress,
  ) {}

  async getPair(sessionId: string, query: PairQuery): Promise<IterationPair> {
    const { iterationIndex1, iterationIndex2, sessionId2 = sessionId } = query;
    if (sessionId2 !== sessionId) {
      const session = await this.sessions.get(sessionId);
      const session2 = await this.sessions.get(sessionId2);
      const first = await this.iterations.get(session, iterationIndex1);
      return {
        session,
        session2,
        first,
        second: await this.iterations.get(session2, iterationIndex2),
      };
    }
    const indices = [iterationIndex1, iterationIndex2] as const;
    const found = await this.iterations.findBySessionId(sessionId, indices);
    const [first, second] = indices.map((index) => found.get(index));
    const session = { id: sessionId };
    return first && second && first !== second
      ? { session, session2: session, first, second }
      : this.getPairOrThrow(sessionId, indices);
  }

  async compare(
    pair: IterationPair,
    { images = 'full', visual = false }: Pick<CompareQuery, 'images' | 'visual'>,
  ): Promise<ComparisonDto> {
    const { session, session2, first, second } = pair;
    const [iterations, differences] = await Promise.all([
      this.presentPair(pair, images),
      visual ? this.differencesWithPixels(pair) : this.differences(pair),
    ]);
    const sessionId2 = session2 === session ? undefined : session2.id;
    const query = sessionId2 ? `?sessionId2=${sessionId2}` : '';
    const page = `/sessions/${session.id}/compare/${first.index}/${second.index}${query}`;
    const viewUrl = this.address.isListening ? this.address.link(page) : undefined;
    return { ...iterations, sessionId2, differences, viewUrl };
  }

  /** The part of a comparison that depends on `images`. */
  async presentPair(
    { session, session2, first, second }: IterationPair,
    images: ImageMode,
  ): Promise<Pick<ComparisonDto, 'iteration1' | 'iteration2'>> {
    const [iteration1, iteration2] = await Promise.all([
      this.present(session.id, first, images),
      this.present(session2.id, second, images),
    ]);
    return { iteration1, iteration2 };
  }

  async differences(pair: IterationPair, known?: PictureLikeness): Promise<DifferencesDto> {
    const { session, session2, first, second } = pair;
    const [workflow, path] = await Promise.all([
      this.workflows.diff(
        { sessionId: session.id, iteration: first },
        { sessionId: session2.id, iteration: second },
      ),
      session === session2 ? this.paths.findPath(session.id, first, second) : undefined,
    ]);
    const pictures = known ?? (await this.likenessOf(pair, workflow));
    const inputs = [
      first,
      second,
      pictures,
      { workflow, instructions: path?.instructions },
    ] as const;
    const { line, ...differences } =
      textLengthOf(first) + textLengthOf(second) <= MAX_INLINE_CHARACTERS
        ? findDifferences(...inputs)
        : await this.pool.run('findDifferences', ...inputs);
    if (!path) return differences;
    differences.warnings.push(...path.warnings);
    return { ...differences, path: await this.paths.describe(session.id, path, line) };
  }

  /** A file holds its graph, so moving a node and saving again changes the file and no pixel. */
  private async likenessOf(pair: IterationPair, workflow?: WorkflowDiff): Promise<PictureLikeness> {
    const files = likenessOfFiles(pair);
    if (files !== 'different' || workflow?.changes?.length !== 0) return files;
    try {
      return (await this.visuals.measure(pair)).identical ? 'same' : 'different';
    } catch (error) {
      if (error instanceof PentimentoError) return 'unknown';
      throw error;
    }
  }

  /** The slow path: one more query, to throw the specific error. */
  private async getPairOrThrow(
    sessionId: string,
    indices: readonly [number, number],
  ): Promise<IterationPair> {
    const session = await this.sessions.get(sessionId);
    if (indices[0] === indices[1]) {
      throw new PentimentoError(
        'SAME_ITERATION',
        `iterationIndex1 and iterationIndex2 are the same (${indices[0]}); choose two different iterations.`,
      );
    }
    const [first, second] = await this.iterations.getEach(session, indices);
    return { session, session2: session, first, second };
  }

  private async differencesWithPixels(pair: IterationPair): Promise<DifferencesDto> {
    const withoutImage = [pair.first, pair.second].find(({ image }) => !image);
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

  private async present(
    sessionId: string,
    iteration: Iteration,
    mode: ImageMode,
  ): Promise<ComparedIterationDto> {
    const fields = this.presenter.present(sessionId, iteration);
    if (!iteration.image || mode === 'none' || mode === 'attached') {
      return { ...fields, imageIsPreview: false, image: Base64.EMPTY };
    }
    const { bytes, mimeType, isPreview = false } = await this.pictureOf(iteration.image, mode);
    return { ...fields, mimeType, imageIsPreview: isPreview, image: new Base64(bytes) };
  }

  private pictureOf(
    image: ImageFacts,
    mode: ImageMode,
  ): Promise<Picture & { isPreview?: boolean }> {
    return mode === 'preview' ? this.previews.tiny(image) : this.originals.read(image);
  }
}

function likenessOfFiles({ first, second }: IterationPair): PictureLikeness {
  if (!first.image || !second.image) return 'unknown';
  return first.image.hash === second.image.hash ? 'same' : 'different';
}

function textLengthOf({ prompt, revisedPrompt, parameters }: Iteration): number {
  const negative = parameters[NEGATIVE_PROMPT];
  return (
    prompt.length +
    (revisedPrompt?.length ?? 0) +
    (typeof negative === 'string' ? negative.length : 0)
  );
}
