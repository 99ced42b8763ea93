import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { codeOf } from '../../../platform/common/failure.js';
import type { Page } from '../../../platform/common/page.js';
import { API, sessionPath } from '../../../platform/http/api-path.js';
import type { IterationDto } from '../../../sessions/dto/iteration.dto.js';
import type { SessionDto } from '../../../sessions/dto/session.dto.js';
import type { GroupablePicture } from '../../grouping/picture.js';
import { groupingParameters } from '../../grouping/traits.js';
import { retryRateLimited } from './retry-rate-limited.js';

const RECENT_SESSIONS = 200;
const RECENT_ITERATIONS = 50;

/** The latest pictures of the library's sessions, which new files may go on from. */
export class RecentWork {
  private sessions = new Map<string, SessionDto>();
  private hasOlderSessions = false;
  private readonly loaded = new Map<string, { state: string; pictures: GroupablePicture[] }>();

  constructor(private readonly service: Connection) {}

  get sessionIds(): string[] {
    return [...this.sessions.keys()];
  }

  /** Sessions may have been made, moved into or deleted since the last time. */
  async refresh(): Promise<void> {
    const page = await this.get<Page<SessionDto>>(`${API}/sessions?limit=${RECENT_SESSIONS}`);
    this.sessions = new Map(page?.items.map((session) => [session.id, session]));
    this.hasOlderSessions = Boolean(page?.nextCursor);
    for (const id of this.loaded.keys()) if (!this.sessions.has(id)) this.loaded.delete(id);
  }

  async findSession(id: string): Promise<SessionDto | undefined> {
    if (!this.sessions.has(id) && this.hasOlderSessions) {
      const session = await this.get<SessionDto>(sessionPath(id));
      if (session) this.sessions.set(id, session);
    }
    return this.sessions.get(id);
  }

  /** Only pictures that came from files: a folder does not go on from an agent's session. */
  async picturesOf(sessionId: string): Promise<GroupablePicture[]> {
    const session = await this.findSession(sessionId);
    if (!session) return [];
    const state = JSON.stringify(session);
    const known = this.loaded.get(sessionId);
    if (known?.state === state) return known.pictures;

    const page = await this.get<Page<IterationDto>>(
      `${sessionPath(sessionId)}/iterations?order=desc&limit=${RECENT_ITERATIONS}`,
    );
    const pictures = (page?.items ?? []).reverse().flatMap((one) => pictureOf(one, sessionId));
    this.loaded.set(sessionId, { state, pictures });
    return pictures;
  }

  private async get<Data>(path: string): Promise<Data | undefined> {
    try {
      return await retryRateLimited(() => callApi<Data>(this.service, 'GET', path));
    } catch (error) {
      if (codeOf(error) === 'SESSION_NOT_FOUND') return undefined;
      throw error;
    }
  }
}

function pictureOf(iteration: IterationDto, sessionId: string): GroupablePicture[] {
  const { source, imageHash, prompt, operation, inputs, dimensions } = iteration;
  const path = source?.path ?? source?.fileName;
  if (!path) return [];
  const parameters = groupingParameters(iteration.parameters);
  const timestamp = new Date(iteration.timestamp);
  return [
    { sessionId, path, imageHash, prompt, operation, inputs, dimensions, parameters, timestamp },
  ];
}
