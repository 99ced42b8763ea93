import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { BlobStore } from '../../images/store/blob-store.js';
import { StoreGuard } from '../../images/store/store-guard.service.js';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { ABSENCE_MS, ReplicasRepository } from './replicas.repository.js';

const TOKEN_KEY = 'roll-call';
const REPORT_MS = ABSENCE_MS / 4;
const RETRY_MS = 250;

/**
 * Makes sure that the services which run on one database share one image store. A copy of the store
 * holds the same library id, so a newcomer writes a fresh token to its store, and waits for a
 * running service to report that it has read that token in its own.
 */
@Injectable()
export class RollCall implements OnModuleDestroy {
  private readonly logger = new Logger(RollCall.name);
  private readonly id = randomUUID();
  private timer?: NodeJS.Timeout;
  private reporting?: Promise<void>;

  constructor(
    private readonly replicas: ReplicasRepository,
    private readonly blobs: BlobStore,
    private readonly guard: StoreGuard,
  ) {}

  async attend(libraryId: string): Promise<void> {
    await this.join();
    this.timer = setInterval(() => {
      this.reporting ??= this.report(libraryId).finally(() => (this.reporting = undefined));
    }, REPORT_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    if (!this.timer) return;
    clearInterval(this.timer);
    await this.reporting;
    await this.replicas.delete(this.id).catch(() => undefined);
  }

  private async join(): Promise<void> {
    const { location, isRemote } = this.blobs;
    const place = `${location} on ${hostname()}`;
    // One path on one machine is one folder, so a restart after a crash need not wait.
    const isSameFolder = (other: { place: string }): boolean => !isRemote && other.place === place;
    const self = { id: this.id, place };
    let rival = await this.replicas.add(self, isSameFolder);
    if (!rival) return;

    await this.blobs.put(TOKEN_KEY, Buffer.from(randomUUID()));
    for (let waited = 0; rival && waited <= ABSENCE_MS; waited += RETRY_MS) {
      await sleep(RETRY_MS);
      // Another newcomer may have replaced the token, and its own is just as fresh.
      const token = await this.readToken();
      rival = await this.replicas.add(self, (other) => token !== null && other.token === token);
    }
    if (!rival) return;
    throw new PentimentoError(
      'CONFLICT',
      `Another Pentimento is running on this database with its images in ${rival.place}, and ${location} is not that store, so each would lack the other's images; stop that one, or give both the same PENTIMENTO_DATA_DIR (or PENTIMENTO_S3_BUCKET).`,
    );
  }

  private async report(libraryId: string): Promise<void> {
    try {
      const token = await this.readToken().catch(() => null);
      if (!(await this.replicas.report(this.id, token))) {
        // While this service was out of reach, one with another store may have started.
        this.guard.libraryId = undefined;
        await this.join();
      }
      this.guard.libraryId = libraryId;
    } catch (error) {
      // An outage is reported by the requests that it fails.
      if (codeOf(error) === 'CONFLICT') this.logger.error(messageOf(error));
    }
  }

  private async readToken(): Promise<string | null> {
    return (await this.blobs.get(TOKEN_KEY))?.toString() ?? null;
  }
}
