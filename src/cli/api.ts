import { randomUUID } from 'node:crypto';
import { callApi } from '../platform/client/call-api.js';
import { connect } from '../platform/client/connect.js';
import { asOneAction, type Connection, withHeaders } from '../platform/client/connection.js';
import { download } from '../platform/client/download.js';
import { type FormPart, postForm } from '../platform/client/post-form.js';
import { loadSettings } from '../platform/config/load-settings.js';
import { invalid } from '../platform/errors/pentimento.error.js';
import { API, type Query, sessionPath, withQuery } from '../platform/http/api-path.js';
import type { Page } from '../platform/http/pagination.js';
import { LIMITS } from '../platform/limits.js';
import type { ResolutionDto } from '../resolution/dto/resolution.dto.js';
import { ambiguityNote } from './iteration-lines.js';

/** The REST routes below one path, as the commands call them. */
export class Api {
  constructor(
    readonly connection: Connection,
    private readonly root: string,
  ) {}

  /** "Yesterday" is the user's, wherever the service runs. */
  get timeZone(): string | undefined {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    return timeZone === 'Etc/Unknown' ? undefined : timeZone;
  }

  /** Like this, with all of its writes in one action. */
  asOneAction(): Api {
    return new Api(asOneAction(this.connection), this.root);
  }

  session(id: string): Session {
    return new Session(this.connection, id);
  }

  call<Data>(method: string, path: string, body?: object): Promise<Data> {
    return callApi(this.withIdempotencyKey(), method, this.root + path, body);
  }

  get<Data>(path: string, query: Query = {}): Promise<Data> {
    return this.call('GET', withQuery(path, query));
  }

  upload<Data>(method: string, path: string, form: FormPart[]): Promise<Data> {
    return postForm(this.withIdempotencyKey(), this.root + path, form, method);
  }

  /** The body of a route that answers with a file. */
  async download(path: string, query: Query): Promise<Buffer> {
    return (await download(this.connection, withQuery(this.root + path, query))).bytes;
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

  /** A list's items, fetched as far as they are read. */
  async *each<Item>(path: string, query?: Query): AsyncIterable<Item> {
    let cursor: string | null = null;
    do {
      const page: Page<Item> = await this.get(path, { ...query, cursor, limit: LIMITS.pageItems });
      yield* page.items;
      cursor = page.nextCursor;
    } while (cursor !== null);
  }

  /** A call that loses the data folder's owner is sent again, and must not be done twice. */
  private withIdempotencyKey(): Connection {
    return withHeaders(this.connection, { 'idempotency-key': randomUUID() });
  }
}

export class Service extends Api {
  constructor(readonly settings = loadSettings()) {
    super(connect(settings), API);
  }
}

export class Session extends Api {
  constructor(
    connection: Connection,
    readonly id: string,
  ) {
    super(connection, sessionPath(id));
  }

  resolve(reference: string): Promise<ResolutionDto> {
    return this.get('/resolve', { reference, timeZone: this.timeZone });
  }

  /** Refuses an ambiguous reference, since a command that acts on it must not guess. */
  async indexOf(reference: string): Promise<number> {
    const { ambiguous, resolvedIndex, alternatives } = await this.resolve(reference);
    if (!ambiguous) return resolvedIndex;
    const others = alternatives.map(({ index }) => index);
    const note = ambiguityNote(reference, resolvedIndex, others);
    throw invalid(`${note}; give the index of the one you mean.`);
  }
}
