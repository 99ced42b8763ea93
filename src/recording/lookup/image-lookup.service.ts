import { Injectable } from '@nestjs/common';
import { groupBy } from '../../common/group-by.js';
import { OriginalsService } from '../../images/originals.service.js';
import type { ImageLookupDto } from './image-lookup.dto.js';
import { ImageLookupRepository } from './image-lookup.repository.js';

@Injectable()
export class ImageLookupService {
  constructor(
    private readonly repository: ImageLookupRepository,
    private readonly originals: OriginalsService,
  ) {}

  async lookUp(hashes: string[]): Promise<ImageLookupDto> {
    const rows = await this.repository.findOccurrences([...new Set(hashes)]);
    const known = groupBy(rows, ({ imageHash }) => imageHash);
    const versions = await this.originals.versionsOf([...known.keys()]);
    return {
      items: [...known].map(([imageHash, holders], at) => ({
        imageHash,
        holders: holders.map(({ sessionId, index, erased }) => ({ sessionId, index, erased })),
        storedVersion: versions[at] ?? null,
      })),
    };
  }
}
