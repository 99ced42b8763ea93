import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Generation, readGeneration } from '../../generators/read-generation.js';
import { OriginalsService } from '../../images/originals.service.js';
import { ImageLookupService } from '../lookup/image-lookup.service.js';
import { type PictureKey, pictureKeyOf } from '../lookup/picture-key.js';
import type { LoadedFile } from './file-appender.service.js';
import { ImportsRepository, type Lookalike } from './imports.repository.js';

/** Many generations can have the same pixels, as when a filter blacks them out. */
const MAX_COMPARED = 4;

/** The image that a file is a copy of, with other tags. */
export interface Original {
  hash: string;
  rating: number;
  /** Its stored file is missing or damaged. */
  isLost?: boolean;
}

export interface Rewrites {
  originals: Map<LoadedFile, Original>;
  /** Whether another writer has since added a picture that one of the files may be. */
  isOutdated: () => Promise<boolean>;
}

type Candidate = Lookalike & { bytes?: Buffer };

const keyOf = ({ contentHash, name, generation }: LoadedFile): PictureKey =>
  pictureKeyOf(contentHash, name, generation.prompt);

/** Tells which files have the pixels and the recipe of a picture that came before them. */
@Injectable()
export class RewriteFinder {
  constructor(
    private readonly imports: ImportsRepository,
    private readonly lookup: ImageLookupService,
    private readonly images: OriginalsService,
  ) {}

  /** `files` are those whose bytes the session lacks. */
  async find(sessionId: string, files: LoadedFile[]): Promise<Rewrites> {
    const hashes = files.map(({ contentHash }) => contentHash);
    const findStored = async (): Promise<Lookalike[]> =>
      files.length > 0 ? this.imports.findLookalikes(sessionId, hashes) : [];
    await this.lookup.fillContentHashes(files.map(keyOf));
    const stored = await findStored();

    const candidates: Candidate[] = [...stored];
    const originals = new Map<LoadedFile, Original>();
    for (const file of files) {
      const original = await this.findOriginal(file, candidates);
      if (original) originals.set(file, original);
      else
        candidates.push({
          ...keyOf(file),
          imageHash: file.facts.hash,
          bytes: file.bytes,
          erased: false,
        });
    }
    return { originals, isOutdated: async () => (await findStored()).length !== stored.length };
  }

  private async findOriginal(
    file: LoadedFile,
    candidates: Candidate[],
  ): Promise<Original | undefined> {
    const alike = candidates.filter(({ contentHash }) => contentHash === file.contentHash);
    if (alike.length === 0 || alike.some(({ imageHash }) => imageHash === file.facts.hash))
      return undefined;
    const key = keyOf(file);
    const likeness = ({ fileName, promptHash }: Candidate): number =>
      Number(fileName === key.fileName) + Number(promptHash === key.promptHash);
    const live = alike.filter(({ erased }) => !erased).sort((a, b) => likeness(b) - likeness(a));
    const recipe = recipeOf(readGeneration(file.bytes));

    for (const { imageHash: hash, promptHash, bytes: inBatch } of live.slice(0, MAX_COMPARED)) {
      const bytes = inBatch ?? (await this.images.examine(hash));
      const read = Buffer.isBuffer(bytes) ? readGeneration(bytes) : undefined;
      if (read ? isDeepStrictEqual(recipeOf(read), recipe) : promptHash === key.promptHash) {
        return { hash, rating: read?.rating ?? 0, isLost: !read };
      }
    }
    // An erased iteration has no recipe left to compare.
    const erased = alike.find((candidate) => candidate.erased);
    return erased && { hash: erased.imageHash, rating: 0 };
  }
}

function recipeOf({ prompt, parameters, inputs }: Generation): unknown {
  return { prompt, parameters, inputs };
}
