import { callApi } from '../platform/client/call-api.js';
import { connect } from '../platform/client/connect.js';
import { download } from '../platform/client/download.js';
import { type FormPart, postForm } from '../platform/client/post-form.js';
import { loadSettings } from '../platform/config/load-settings.js';
import { type Query, sessionPath, withQuery } from '../platform/http/api-path.js';
import type { Page } from '../platform/http/pagination.js';
import { LIMITS } from '../platform/limits.js';
import type { ResolutionDto } from '../resolution/dto/resolution.dto.js';
import { ambiguityNote } from './iteration-lines.js';
import { invalid } from './with-service.js';

/** The REST API, as the commands call it. */
export class Service {
  readonly settings = loadSettings();
  readonly connection = connect(this.settings);

  /** "Yesterday" is the user's, wherever the service runs. */
  get timeZone(): string | undefined {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    return timeZone === 'Etc/Unknown' ? undefined : timeZone;
  }

  call<Data>(method: string, path: string, body?: object): Promise<Data> {
    return callApi(this.connection, method, path, body);
  }

  get<Data>(path: string, query: Query = {}): Promise<Data> {
    return this.call('GET', withQuery(path, query));
  }

  upload<Data>(
    path: string,
    form: FormPart[],
    { query = {}, headers }: { query?: Query; headers?: Record<string, string> },
  ): Promise<Data> {
    return postForm(this.connection, withQuery(path, query), form, headers);
  }

  /** The body of a route that answers with a file. */
  async download(path: string, query: Query): Promise<Buffer> {
    return (await download(this.connection, withQuery(path, query))).bytes;
  }

  /** Follows a list's pages until it has `limit` items. */
  async list<List extends Page<unknown>>(
    path: string,
    limit: number,
    query?: Query,
  ): Promise<List> {
    const items: unknown[] = [];
    for (let cursor: string | null = null; ;) {
      const size = Math.min(limit - items.length, LIMITS.pageItems);
      const page: List = await this.get(path, { ...query, cursor, limit: size });
      items.push(...page.items);
      cursor = page.nextCursor;
      if (cursor === null || items.length >= limit) return { ...page, items };
    }
  }

  resolve(sessionId: string, reference: string): Promise<ResolutionDto> {
    return this.get(`${sessionPath(sessionId)}/resolve`, { reference, timeZone: this.timeZone });
  }

  /** Refuses an ambiguous reference, since a command that acts on it must not guess. */
  async indexOf(sessionId: string, reference: string): Promise<number> {
    const { ambiguous, resolvedIndex, alternatives } = await this.resolve(sessionId, reference);
    if (!ambiguous) return resolvedIndex;
    const others = alternatives.map(({ index }) => index);
    throw invalid(
      `${ambiguityNote(reference, resolvedIndex, others)}; give the index of the one you mean.`,
    );
  }
}
