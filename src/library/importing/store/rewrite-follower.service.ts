import { Injectable } from '@nestjs/common';
import { readGeneration } from '../../../generators/read-generation.js';
import { filePathOf } from '../../../generators/recipe.js';
import type { StoredIteration } from '../../../sessions/iterations/iteration.js';
import { IterationsService } from '../../../sessions/iterations/iterations.service.js';
import { RevisionsService } from '../../../sessions/revisions.service.js';
import type { SessionWrite } from '../../../sessions/session-writer.service.js';
import type { LoadedFile } from '../load-files.js';
import type { Duplicate } from './duplicate-finder.service.js';

const MAX_REMEMBERED = 16;

/** Takes a new rating, or a replacement for a lost image, from a file that was rewritten. */
@Injectable()
export class RewriteFollower {
  constructor(
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
  ) {}

  /** True if the rating changed. */
  async follow(
    write: SessionWrite,
    index: number,
    file: LoadedFile,
    { originalRating, restores }: Duplicate,
  ): Promise<boolean> {
    const stored = await this.iterations.findStored(write.session, index);
    if (!stored) return false;
    const isRewrite = originalRating !== undefined;
    if (isRewrite && restores) await this.revisions.change(write, [index], { image: file.facts });
    const rating = readGeneration(file.bytes).rating ?? 0;
    // The unrated original may be a backup copy, so it does not take a later rating away.
    if (!isRewrite && rating === 0) return false;
    const changes = ratingChanges(stored, file.path, rating, originalRating ?? rating);
    if (changes) await this.revisions.change(write, [index], changes);
    return changes !== undefined && changes.rating !== stored.rating;
  }
}

/**
 * Only a rating that changed in the file is taken, so that one given in Pentimento since stays.
 * Each path's is remembered, as a folder may hold copies of a picture with different ratings.
 */
function ratingChanges(
  stored: StoredIteration,
  path: string,
  rating: number,
  originalRating: number,
): Pick<StoredIteration, 'rating' | 'fileRatings'> | undefined {
  const originalPath = filePathOf(stored) ?? path;
  const seen = stored.fileRatings ?? [{ path: originalPath, rating: originalRating }];
  const last = seen.find((file) => file.path === path);
  if (last?.rating === rating) return undefined;
  const known = [0, originalRating, ...seen.map((file) => file.rating)];
  const isNews = last !== undefined || !known.includes(rating);
  return {
    rating: isNews ? rating : stored.rating,
    fileRatings: [...seen.filter((file) => file !== last), { path, rating }].slice(-MAX_REMEMBERED),
  };
}
