import { Agent, request as httpRequest } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../config/settings.js';
import { codeOf } from '../errors/failure.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { startBackgroundOwner } from '../owner/background-owner.js';
import { isLocked } from '../owner/folder-locks.js';
import { askToRetire, readOwnerRecord, type OwnerRecord } from '../owner/owner-record.js';
import { VERSION } from '../version.js';
import {
  sendRequest,
  type Connection,
  type ResponseReader,
  type ServiceRequest,
} from './connection.js';

const POLL_MS = 50;
const TIMEOUT_MS = 120_000;
/** Retries are limited, as the request itself may be what crashes the owner. */
const MAX_RETRIES = 8;

const NOT_LISTENING = ['ENOENT', 'ECONNREFUSED', 'EAGAIN'];
/** A named pipe whose other end has gone gives the last two. */
const INTERRUPTED = ['ECONNRESET', 'EPIPE', 'EOF', 'ENOTCONN'];

/** Reaches the data folder's owner, and starts one whenever there is none. */
export class LocalConnection implements Connection {
  readonly isLocal = true;

  /** Keep-alive matters here: a background owner exits once it has no open connections. */
  private readonly agent = new Agent({ keepAlive: true });
  private starting?: Promise<void>;

  constructor(private readonly settings: Settings) {}

  async send<Result>(request: ServiceRequest, read: ResponseReader<Result>): Promise<Result> {
    let deadline = Date.now() + TIMEOUT_MS;
    for (let retries = 0; retries < MAX_RETRIES && Date.now() < deadline;) {
      request.signal?.throwIfAborted();
      const owner = await readOwnerRecord(this.settings.dataDir);
      if (owner && (await this.accepts(owner))) {
        const to = { socketPath: owner.socketPath, agent: this.agent };
        try {
          return await sendRequest((options) => httpRequest({ ...options, ...to }), request, read);
        } catch (error) {
          const code = codeOf(error) ?? '';
          if (INTERRUPTED.includes(code)) {
            retries++;
            deadline = Date.now() + TIMEOUT_MS;
          } else if (!NOT_LISTENING.includes(code)) {
            throw error;
          }
        }
      }
      await this.awaitOwner();
    }
    throw new PentimentoError(
      'UNAVAILABLE',
      `The process that owns ${this.settings.dataDir} does not answer; stop it and try again.`,
    );
  }

  close(): void {
    this.agent.destroy();
  }

  /** An older background owner is asked to exit. Any other version mismatch is an error. */
  private async accepts(owner: OwnerRecord): Promise<boolean> {
    if (owner.version === VERSION) return true;
    if (owner.background && owner.version.localeCompare(VERSION, 'en', { numeric: true }) < 0) {
      await askToRetire(owner);
      return false;
    }
    throw new PentimentoError(
      'CONFLICT',
      `Pentimento ${owner.version} (process ${owner.pid}) has this data folder open and this is ${VERSION}; restart the older of the two.`,
    );
  }

  private async awaitOwner(): Promise<void> {
    const { dataDir } = this.settings;
    if (!this.starting && !isLocked(dataDir, 'owner') && !isLocked(dataDir, 'serve')) {
      this.starting = startBackgroundOwner(this.settings).finally(() => {
        this.starting = undefined;
      });
    }
    await (this.starting ?? sleep(POLL_MS));
  }
}
