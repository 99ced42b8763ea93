import { Injectable } from '@nestjs/common';
import { TimelineService } from '../../../comparison/history/timeline.service.js';
import { chunks } from '../../../platform/collections/chunks.js';
import type { Page } from '../../../platform/http/pagination.js';
import type { IterationDto } from '../../../sessions/dto/iteration.dto.js';
import {
  type SessionDto,
  toSessionDto,
  toSessionPageDto,
} from '../../../sessions/dto/session.dto.js';
import { SessionsService } from '../../../sessions/sessions.service.js';
import type { KnownImageDto } from '../lookup/image-lookup.dto.js';
import { ImageLookupService } from '../lookup/image-lookup.service.js';
import { MAX_LOOKUP_HASHES, type SoughtImage } from '../lookup/picture-key.js';
import type { LibraryView } from '../plan/recent-work.js';

/** The library as a split sees it from inside the service. */
@Injectable()
export class LocalLibrary implements LibraryView {
  constructor(
    private readonly lookups: ImageLookupService,
    private readonly sessions: SessionsService,
    private readonly timeline: TimelineService,
  ) {}

  async lookUp(images: readonly SoughtImage[]): Promise<Map<string, KnownImageDto>> {
    const known = new Map<string, KnownImageDto>();
    for (const some of chunks(images, MAX_LOOKUP_HASHES)) {
      const { items } = await this.lookups.lookUp({
        imageHashes: some.map(({ imageHash }) => imageHash),
        files: some.flatMap(({ imageHash, key }) => (key ? { imageHash, ...key } : [])),
      });
      for (const item of items) known.set(item.imageHash, item);
    }
    return known;
  }

  async latestSessions(limit: number): Promise<Page<SessionDto>> {
    return toSessionPageDto(await this.sessions.list({ limit }));
  }

  async findSession(id: string): Promise<SessionDto | undefined> {
    const session = await this.sessions.find(id);
    return session && toSessionDto(session);
  }

  async latestIterations(sessionId: string, limit: number): Promise<IterationDto[]> {
    return (await this.timeline.list(sessionId, { order: 'desc', limit })).timeline.items;
  }
}
