import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { StoreGuard } from '../../images/store/store-guard.service.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { TaggedPicture } from '../../platform/http/send-picture.js';
import { IterationPicturesService } from './iteration-pictures.service.js';

const LIFETIME_MS = 5 * 60_000;

/** Lets the page that a thumbnail is dropped on fetch that one original, for a while, with no key. */
@Injectable()
export class DragLinksService {
  constructor(
    private readonly pictures: IterationPicturesService,
    private readonly guard: StoreGuard,
  ) {}

  async tokenFor(sessionId: string, index: number): Promise<string> {
    return this.sign(await this.pictures.get(sessionId, index), Date.now() + LIFETIME_MS);
  }

  /** Every refusal is the same, so that it tells a stranger nothing of the library. */
  async open(sessionId: string, index: number, token: string): Promise<TaggedPicture> {
    const expiry = parseInt(token);
    const picture = await this.pictures.get(sessionId, index).catch(() => undefined);
    if (picture && expiry > Date.now() && isSame(token, this.sign(picture, expiry))) return picture;
    throw new PentimentoError('NOT_FOUND', 'This link has expired; drag the picture again.');
  }

  /** The library's id is random, known to every replica, and in no reply. */
  private sign({ tag }: TaggedPicture, expiry: number): string {
    const { libraryId } = this.guard;
    if (!libraryId) throw new PentimentoError('UNAVAILABLE', 'The image store is not ready.');
    return `${expiry}-${createHmac('sha256', libraryId).update(`${expiry} ${tag}`).digest('hex')}`;
  }
}

function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
