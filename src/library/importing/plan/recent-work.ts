import { codeOf } from '../../../platform/errors/failure.js';
import { API, sessionPath } from '../../../platform/http/api-path.js';
import type { Page } from '../../../platform/http/pagination.js';
import type { IterationDto } from '../../../sessions/dto/iteration.dto.js';
import type { SessionDto } from '../../../sessions/dto/session.dto.js';
import type { ImportClient } from '../client/import-client.js';
import type { GroupablePicture } from '../grouping/picture.js';
import { groupingParameters } from '../grouping/traits.js';

const RECENT_SESSIONS = 200;
const RECENT_ITERATIONS = 50;

/** The latest pictures of the library's sessions, which new files may go on from. */
export class RecentWork {
  private sessions = new Map<string, SessionDto>();
  private hasOlderSessions = false;
  private readonly loaded = new Map<string, { state: string; pictures: GroupablePicture[] }>();

  constructor(private readonly library: ImportClient) {}

  /** Gives their ids. Sessions may have been made, moved into or deleted since the last time. */
  async refresh(): Promise<string[]> {
    const path = `${API}/sessions?limit=${RECENT_SESSIONS}`;
    const page = await this.library.call<Page<SessionDto>>('GET', path);
    this.sessions = new Map(page.items.map((session) => [session.id, session]));
    this.hasOlderSessions = page.nextCursor !== null;
    for (const id of this.loaded.keys()) if (!this.sessions.has(id)) this.loaded.delete(id);
    return [...this.sessions.keys()];
  }

  async findSession(id: string): Promise<SessionDto | undefined> {
    if (!this.sessions.has(id) && this.hasOlderSessions) {
      const session = await this.get<SessionDto>(sessionPath(id));
      if (session) this.sessions.set(id, session);
    }
    return this.sessions.get(id);
  }

  /** Only pictures from files count, so that an import never joins an agent's session. */
  async picturesOf(sessionId: string): Promise<GroupablePicture[]> {
    const session = await this.findSession(sessionId);
    if (!session) return [];
    const state = JSON.stringify(session);
    const known = this.loaded.get(sessionId);
    if (known?.state === state) return known.pictures;

    const path = `${sessionPath(sessionId)}/iterations?order=desc&limit=${RECENT_ITERATIONS}`;
    const latest = (await this.get<Page<IterationDto>>(path))?.items ?? [];
    const pictures = latest.reverse().flatMap((one) => pictureOf(one, sessionId));
    this.loaded.set(sessionId, { state, pictures });
    return pictures;
  }

  private get<Data>(path: string): Promise<Data | undefined> {
    return this.library.call<Data>('GET', path).catch((error: unknown) => {
      if (codeOf(error) === 'SESSION_NOT_FOUND') return undefined;
      throw error;
    });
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
