import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { contentHashOf } from '../../../images/formats/content-hash.js';
import { OriginalsService } from '../../../images/originals.service.js';
import type { ImageLookupBody, ImageLookupDto, ImageOccurrenceDto } from './image-lookup.dto.js';
import { ImageLookupRepository } from './image-lookup.repository.js';
import type { PictureKey } from './picture-key.js';

@Injectable()
export class ImageLookupService {
  constructor(
    private readonly repository: ImageLookupRepository,
    private readonly originals: OriginalsService,
  ) {}

  async lookUp({ imageHashes, files }: ImageLookupBody): Promise<ImageLookupDto> {
    const known = await this.repository.findOccurrences('image_hash', imageHashes);
    const versions = await this.versionsOf(known);
    const unknown = (files ?? []).filter(({ imageHash }) => !known.has(imageHash));
    await this.fillContentHashes(unknown);
    const contentHashes = unknown.map(({ contentHash }) => contentHash);
    const alike = await this.repository.findOccurrences('content_hash', contentHashes);
    for (const { imageHash, contentHash } of unknown) {
      const holders = alike.get(contentHash);
      if (holders) known.set(imageHash, holders);
    }
    return {
      items: [...known].map(([imageHash, holders]) => ({
        imageHash,
        holders: holders.map(({ sessionId, index, erased }) => ({ sessionId, index, erased })),
        storedVersion: versions.get(imageHash) ?? null,
      })),
    };
  }

  /**
   * An iteration from an older release, an archive or a move has no content hash. Reading a whole
   * library would take too long, so only those that may be one of these pictures get theirs.
   * True if there were any.
   */
  async fillContentHashes(keys: PictureKey[]): Promise<boolean> {
    const rows = keys.length > 0 ? await this.repository.findUnhashed(keys) : [];
    for (const row of rows) {
      const bytes = await this.originals.examine(row.imageHash);
      if (Buffer.isBuffer(bytes)) await this.repository.setContentHash(row, contentHashOf(bytes));
    }
    return rows.length > 0;
  }

  /** Only of the images that are in use here, and hashed: a file's times may be another namespace's. */
  private async versionsOf(
    known: Map<string, ImageOccurrenceDto[]>,
  ): Promise<Map<string, string | undefined>> {
    const used = [...known.keys()].filter((key) => known.get(key)?.some(({ erased }) => !erased));
    const versions = await this.originals.versionsOf(used);
    return new Map(used.map((key, at) => [key, versions[at] && hash('sha256', versions[at])]));
  }
}
