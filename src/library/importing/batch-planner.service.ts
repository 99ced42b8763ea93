import { Injectable } from '@nestjs/common';
import { OriginalsService } from '../../images/originals.service.js';
import type { LoadedFile } from './file-appender.service.js';
import { type ExistingIteration, ImportsRepository } from './imports.repository.js';
import { type Original, RewriteFinder } from './rewrite-finder.service.js';

export interface BatchPlan {
  /** By the hash of the image that the session holds. */
  held: Map<string, ExistingIteration>;
  originals: Map<LoadedFile, Original>;
  fresh: LoadedFile[];
  /** Duplicates whose stored image is missing or damaged. */
  damaged: LoadedFile[];
  /** Duplicates that may have another rating. */
  rewritten: LoadedFile[];
  /** Whether another writer has since changed which of the pictures the session holds. */
  isOutdated: () => Promise<boolean>;
}

const hashOf = ({ facts }: LoadedFile): string => facts.hash;

/** Tells the files that are new to a session from those that repeat its pictures. */
@Injectable()
export class BatchPlanner {
  constructor(
    private readonly imports: ImportsRepository,
    private readonly images: OriginalsService,
    private readonly rewrites: RewriteFinder,
  ) {}

  async plan(sessionId: string, files: LoadedFile[]): Promise<BatchPlan> {
    const hashes = files.map(hashOf);
    let held = await this.imports.findExisting(sessionId, hashes);
    const distinct = files.filter((file, position) => hashes.indexOf(hashOf(file)) === position);
    const live = distinct.filter((file) => held.get(hashOf(file))?.erased === false);
    const unknown = files.filter((file) => !held.has(hashOf(file)));
    const { originals, isOutdated } = await this.rewrites.find(sessionId, unknown);
    const fresh = distinct.filter((file) => unknown.includes(file) && !originals.has(file));
    if (originals.size > 0) {
      const stored = [...originals.values()].map(({ hash }) => hash);
      held = new Map([...(await this.imports.findExisting(sessionId, stored)), ...held]);
      hashes.push(...stored);
    }
    return {
      held,
      originals,
      fresh,
      damaged: [
        ...(await this.images.findDamaged(live)),
        ...distinct.filter((file) => originals.get(file)?.isLost),
      ],
      rewritten: files.filter((file) => originals.has(file) || held.get(hashOf(file))?.wasRerated),
      isOutdated: async () => {
        const now = await this.imports.findExisting(sessionId, hashes);
        return (
          hashes.some((hash) => held.get(hash)?.erased !== now.get(hash)?.erased) || isOutdated()
        );
      },
    };
  }
}
