import { Injectable } from '@nestjs/common';
import type { ImageMode } from '../common/image-mode.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { PublicAddress } from '../config/public-address.js';
import { findDifferences, type Differences } from '../diff/differences.js';
import { NEGATIVE_PROMPT } from '../diff/recipe.js';
import type { PictureLikeness } from '../diff/warnings.js';
import type { ImageFacts, Picture } from '../images/image.js';
import { OriginalsService } from '../images/originals.service.js';
import { PreviewsService } from '../images/previews.service.js';
import type { Iteration } from '../sessions/iteration.js';
import { IterationPresenter } from '../sessions/iteration.presenter.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { Base64 } from './base64.js';
import { DiffPool } from './diff-pool.service.js';
import type { CompareQuery, PairQuery } from './dto/compare.query.js';
import type { ComparedIterationDto, ComparisonDto } from './dto/comparison.dto.js';
import type { DifferencesDto } from './dto/differences.dto.js';
import type { IterationPair } from './iteration-pair.js';
import { VisualService } from './visual.service.js';

/** Up to this much prompt text is compared in a few milliseconds, less than a thread would cost. */
const MOST_INLINE_CHARACTERS = 8_000;

@Injectable()
export class ComparisonService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly presenter: IterationPresenter,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
    private readonly visuals: VisualService,
    private readonly pool: DiffPool,
    private readonly address: PublicAddress,
  ) {}

  async getPair(sessionId: string, query: PairQuery): Promise<IterationPair> {
    const indices = [query.iterationIndex1, query.iterationIndex2] as const;
    const found = await this.iterations.findBySessionId(sessionId, indices);
    const [first, second] = indices.map((index) => found.get(index));
    return first && second && first !== second
      ? { session: { id: sessionId }, first, second }
      : this.getPairStepByStep(sessionId, indices);
  }

  async compare(
    pair: IterationPair,
    { images = 'full', visual = false }: Pick<CompareQuery, 'images' | 'visual'>,
  ): Promise<ComparisonDto> {
    const { session, first, second } = pair;
    const [iterations, differences] = await Promise.all([
      this.presentPair(pair, images),
      visual ? this.differencesWithPixels(pair) : this.differences(pair, likenessOfFiles(pair)),
    ]);
    const page = `/sessions/${session.id}/compare/${first.index}/${second.index}`;
    const viewUrl = this.address.isListening ? this.address.link(page) : undefined;
    return { ...iterations, differences, viewUrl };
  }

  /** The part of a comparison that depends on `images`. */
  async presentPair(
    { session, first, second }: IterationPair,
    images: ImageMode,
  ): Promise<Pick<ComparisonDto, 'iteration1' | 'iteration2'>> {
    const [iteration1, iteration2] = await Promise.all([
      this.present(session.id, first, images),
      this.present(session.id, second, images),
    ]);
    return { iteration1, iteration2 };
  }

  /** Takes a query more, and can tell what is wrong. */
  private async getPairStepByStep(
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
    return { session, first, second };
  }

  private async differences(pair: IterationPair, pictures: PictureLikeness): Promise<Differences> {
    const { first, second } = pair;
    return textLengthOf(first) + textLengthOf(second) <= MOST_INLINE_CHARACTERS
      ? findDifferences(first, second, pictures)
      : this.pool.run('findDifferences', first, second, pictures);
  }

  private async differencesWithPixels(pair: IterationPair): Promise<DifferencesDto> {
    const bare = [pair.first, pair.second].find(({ image }) => !image);
    if (bare) {
      const differences = await this.differences(pair, 'unknown');
      differences.warnings.push(
        `Iteration ${bare.index} has no image, so no pixels were compared.`,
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
    if (!iteration.image || mode === 'none') {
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

function textLengthOf({ prompt, parameters }: Iteration): number {
  const negative = parameters[NEGATIVE_PROMPT];
  return prompt.length + (typeof negative === 'string' ? negative.length : 0);
}
