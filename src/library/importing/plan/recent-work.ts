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

  get sessionIds(): string[] {
    return [...this.sessions.keys()];
  }

  /** Sessions may have been made, moved into or deleted since the last time. */
  async refresh(): Promise<void> {
    const page = await this.library.latestSessions(RECENT_SESSIONS);
    this.sessions = new Map(page.items.map((session) => [session.id, session]));
    this.hasOlderSessions = page.nextCursor !== null;
    for (const id of this.loaded.keys()) if (!this.sessions.has(id)) this.loaded.delete(id);
  }

  async findSession(id: string): Promise<SessionDto | undefined> {
    if (!this.sessions.has(id) && this.hasOlderSessions) {
      const session = await this.library.findSession(id);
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

    const latest = await this.library.latestIterations(sessionId, RECENT_ITERATIONS);
    const pictures = latest.reverse().flatMap((one) => pictureOf(one, sessionId));
    this.loaded.set(sessionId, { state, pictures });
    return pictures;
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
