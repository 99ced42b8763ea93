import { Injectable } from '@nestjs/common';
import { DecoderService } from '../../images/decoder.service.js';
import { inspectImage } from '../../images/formats/inspect-image.js';
import type { ImageFacts } from '../../images/image.js';
import { openImage } from '../../images/open-image.js';
import { SIGNATURE_SIDE, squarePixels } from '../../images/thumbnail.js';
import { ThumbnailsRepository } from '../../images/thumbnails.repository.js';
import { codeOf } from '../../platform/errors/failure.js';
import { LIMITS } from '../../platform/limits.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { PictureHitDto, PictureSearchDto, PictureSearchQuery } from './picture-search.dto.js';
import { PicturesRepository } from './pictures.repository.js';
import { SignatureIndex } from './signature-index.js';
import { similarity } from './similarity.js';
import { ThumbnailMaker } from './thumbnail-maker.service.js';

const THUMBNAIL_WAIT_MS = 20_000;
/** The most signatures whose thumbnails are compared. */
const CANDIDATES = 64;
/** The squared difference that compression may make to each byte of a signature. */
const SIGNATURE_NOISE = 9;
const COARSE_SIDE = 64;
/** Pictures whose thumbnails are this close to the best are told apart by their originals. */
const TIE = 0.02;
const MIN_TIED = 0.6;
const MAX_TIED = 12;
const FINE_SIDE = 256;

interface Match {
  hash: string;
  similarity: number;
}

interface QueryPicture {
  hash: string;
  signature: Buffer;
  coarse: Buffer;
  fine: Buffer;
  coarseSide: number;
  fineSide: number;
}

/** Finds a picture again from a copy: by signatures, then thumbnails, then the originals of ties. */
@Injectable()
export class PictureSearchService {
  constructor(
    private readonly maker: ThumbnailMaker,
    private readonly index: SignatureIndex,
    private readonly thumbnails: ThumbnailsRepository,
    private readonly pictures: PicturesRepository,
    private readonly decoder: DecoderService,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly presenter: IterationPresenter,
  ) {}

  async search(bytes: Buffer, { sessionId, limit }: PictureSearchQuery): Promise<PictureSearchDto> {
    const sought = await this.read(bytes);
    const session = sessionId === undefined ? undefined : await this.sessions.get(sessionId);
    const among = await this.pictures.hashesIn(session);
    const pending = await this.maker.catchUp(THUMBNAIL_WAIT_MS, among);
    const matches = await this.withTiesBroken(
      sought,
      await this.byThumbnails(sought, limit, among),
    );
    // The very same bytes need no thumbnail to be found.
    const others = matches.filter(({ hash }) => hash !== sought.hash);
    const ranked = [{ hash: sought.hash, similarity: 1 }, ...others];
    return { items: await this.hits(ranked, limit, session?.key), nextCursor: null, pending };
  }

  private async read(bytes: Buffer): Promise<QueryPicture> {
    const image = await inspectImage(bytes);
    // No finer than the copy is, and a little coarser, which evens out how it was shrunk.
    const most = Math.ceil(Math.min(image.facts.width, image.facts.height) * 0.75);
    const [coarseSide, fineSide] = [Math.min(most, COARSE_SIDE), Math.min(most, FINE_SIDE)];
    return this.decoder.decodeUpload(image, async (opened) => ({
      hash: image.facts.hash,
      signature: await squarePixels(opened.clone(), SIGNATURE_SIDE),
      coarse: await squarePixels(opened.clone(), coarseSide),
      fine: await squarePixels(opened, fineSide),
      coarseSide,
      fineSide,
    }));
  }

  private async byThumbnails(
    sought: QueryPicture,
    limit: number,
    among?: Set<string>,
  ): Promise<Match[]> {
    const matches = new Map<string, Match>();
    // Retries when erased pictures were among the candidates.
    for (let isWhole = false; !isWhole;) {
      isWhole = true;
      const neighbours = await this.index.nearest(sought.signature, CANDIDATES, among);
      const near = 2 * (neighbours[0]?.distance ?? 0) + SIGNATURE_NOISE * sought.signature.length;
      for (const { hash, distance } of neighbours) {
        if (distance > near && matches.size >= limit) break;
        if (matches.has(hash)) continue;
        const picture = await this.thumbnails.findPicture(hash);
        if (picture) {
          const pixels = await squarePixels(openImage(picture), sought.coarseSide);
          matches.set(hash, {
            hash,
            similarity: similarity(sought.coarse, pixels, sought.coarseSide),
          });
        } else {
          this.index.forget(hash);
          isWhole = false;
        }
      }
    }
    return [...matches.values()].sort(bySimilarity);
  }

  /** The tied pictures swap their scores, so that the scores of all pictures stay comparable. */
  private async withTiesBroken(sought: QueryPicture, matches: Match[]): Promise<Match[]> {
    const least = Math.max(MIN_TIED, (matches[0]?.similarity ?? 0) - TIE);
    const tied = matches.filter((match) => match.similarity >= least).slice(0, MAX_TIED);
    if (tied.length < 2) return matches;

    const fine = await Promise.all(
      tied.map(async ({ hash }) => {
        const image = await this.pictures.facts(hash);
        return { hash, similarity: image ? await this.byOriginal(sought, image) : 0 };
      }),
    );
    const hashes = fine.sort(bySimilarity).map(({ hash }) => hash);
    return matches.map((match, place) => ({ ...match, hash: hashes[place] ?? match.hash }));
  }

  private async byOriginal({ fine, fineSide }: QueryPicture, image: ImageFacts): Promise<number> {
    try {
      const pixels = await this.decoder.decode([image], (opened) => squarePixels(opened, fineSide));
      return similarity(fine, pixels, fineSide);
    } catch (error) {
      // One lost image must not fail the search for another.
      if (codeOf(error) === 'NOT_FOUND') return 0;
      throw error;
    }
  }

  private async hits(
    matches: Match[],
    limit: number,
    sessionKey?: number,
  ): Promise<PictureHitDto[]> {
    const hits: PictureHitDto[] = [];
    let bytes = 0;
    for (const match of matches) {
      for (const { sessionId, index } of await this.pictures.holders(
        match.hash,
        limit,
        sessionKey,
      )) {
        if (hits.length === limit || bytes > LIMITS.pageBytes) return hits;
        const iteration = (await this.iterations.findBySessionId(sessionId, [index])).get(index);
        if (!iteration) continue;
        const rounded = Math.round(match.similarity * 1000) / 1000;
        hits.push({
          sessionId,
          ...this.presenter.present(sessionId, iteration),
          similarity: rounded,
        });
        bytes += JSON.stringify(hits.at(-1)).length;
      }
    }
    return hits;
  }
}

const bySimilarity = (a: Match, b: Match): number => b.similarity - a.similarity;
