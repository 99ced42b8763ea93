import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Generation, readGeneration } from '../../../generators/read-generation.js';
import { OriginalsService } from '../../../images/originals.service.js';
import type { LoadedFile } from '../load-files.js';
import { ImageLookupService } from '../lookup/image-lookup.service.js';
import { ImportsRepository, type KnownPicture } from './imports.repository.js';

/** Many generations can have the same pixels, as when a filter blacks them out. */
const MAX_COMPARED = 4;

/** A picture of the session or, with its `bytes`, one that comes earlier in the same batch. */
type Original = KnownPicture & { bytes?: Buffer };

export interface Duplicate {
  original: Original;
  /** Set if the file is a rewrite: it has the original's pixels and recipe, but other tags. */
  originalRating?: number;
  /** The original's stored file is missing or damaged, and this file takes its place. */
  restores?: boolean;
}

export interface Duplicates {
  duplicates: Map<LoadedFile, Duplicate>;
  /** Whether another writer has since changed which of the pictures the session holds. */
  isOutdated: () => Promise<boolean>;
}

/** Tells the files that are new to a session from those that repeat its pictures. */
@Injectable()
export class DuplicateFinder {
  constructor(
    private readonly imports: ImportsRepository,
    private readonly lookup: ImageLookupService,
    private readonly images: OriginalsService,
  ) {}

  /** With `erased`, the files of erased iterations count as new. */
  async find(
    { sessionId, erased }: { sessionId: string; erased: boolean },
    files: LoadedFile[],
  ): Promise<Duplicates> {
    const findStored = async (): Promise<KnownPicture[]> =>
      (await this.imports.findAlike(sessionId, files)).filter(
        (known) => !(erased && known.erased && !known.isMoved),
      );
    let stored = await findStored();
    const unknown = files.filter(({ facts }) => !withImage(stored, facts.hash));
    if (await this.lookup.fillContentHashes(unknown.map(({ key }) => key)))
      stored = await findStored();

    const distinct = files.filter(
      (file) => file === files.find(({ facts }) => facts.hash === file.facts.hash),
    );
    const damaged = await this.images.findDamaged(
      distinct.filter(({ facts }) => withImage(stored, facts.hash)?.erased === false),
    );
    const known: Original[] = [...stored];
    const duplicates = new Map<LoadedFile, Duplicate>();
    for (const file of files) {
      const { key, facts, bytes } = file;
      const original = withImage(known, facts.hash);
      const duplicate = original
        ? { original, restores: damaged.includes(file) }
        : await this.findRewritten(file, known);
      if (duplicate) duplicates.set(file, duplicate);
      else known.push({ ...key, imageHash: facts.hash, erased: false, bytes });
    }
    return { duplicates, isOutdated: async () => !isDeepStrictEqual(await findStored(), stored) };
  }

  private async findRewritten(
    { key, bytes }: LoadedFile,
    known: Original[],
  ): Promise<Duplicate | undefined> {
    const alike = known.filter(({ contentHash }) => contentHash === key.contentHash);
    const likeness = ({ fileName, promptHash }: Original): number =>
      Number(fileName === key.fileName) + Number(promptHash === key.promptHash);
    const live = alike.filter(({ erased }) => !erased).sort((a, b) => likeness(b) - likeness(a));

    for (const candidate of live.slice(0, MAX_COMPARED)) {
      const its = candidate.bytes ?? (await this.images.examine(candidate.imageHash));
      const read = Buffer.isBuffer(its) ? readGeneration(its) : undefined;
      const isSame = read
        ? isDeepStrictEqual(recipeOf(read), recipeOf(readGeneration(bytes)))
        : candidate.promptHash === key.promptHash;
      const original = withImage(known, candidate.imageHash) ?? candidate;
      if (isSame) return { original, originalRating: read?.rating ?? 0, restores: !read };
    }
    // An erased iteration has no recipe left to compare.
    const original = alike.find(({ erased }) => erased);
    return original && { original, originalRating: 0 };
  }
}

/** Of pictures listed newest first, the oldest with this image, and a live one before an erased one. */
function withImage(known: Original[], hash: string): Original | undefined {
  const holders = known.filter(({ imageHash }) => imageHash === hash);
  return holders.findLast(({ erased }) => !erased) ?? holders.at(-1);
}

function recipeOf({ prompt, parameters, inputs }: Generation): unknown {
  return { prompt, parameters, inputs };
}
