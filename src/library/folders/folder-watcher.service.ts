import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { withNamespace } from '../../platform/client/connection.js';
import { BackgroundJob } from '../../platform/concurrency/background-job.js';
import { Settings } from '../../platform/config/settings.js';
import { spoolFolder } from '../../platform/config/stateless.js';
import { toPublicError } from '../../platform/errors/public-error.js';
import { Importer } from '../importing/client/importer.js';
import { type WatchEvent, watchFolder } from '../importing/watch/watch-folder.js';
import { LocalPaths } from '../recording/local-paths.service.js';
import type { FolderStatusDto } from './folder.dto.js';
import type { Folder } from './folder.entity.js';
import { FoldersRepository } from './folders.repository.js';
import { OwnConnection } from './own-connection.service.js';

/** Another replica may have changed the list. */
const REFRESH_MS = 10_000;
const RETRY_MS = 30_000;
const UNREAD = { pictures: 0, waiting: 0, problem: null };

interface Watch {
  folder: Required<Folder>;
  status: FolderStatusDto;
  stop: AbortController;
  ended?: Promise<void>;
}

/** Keeps one watch running for each remembered folder, for as long as `serve` runs. */
@Injectable()
export class FolderWatcher extends BackgroundJob {
  private readonly watches = new Map<number, Watch>();

  constructor(
    private readonly settings: Settings,
    private readonly folders: FoldersRepository,
    private readonly connection: OwnConnection,
    private readonly paths: LocalPaths,
  ) {
    super(REFRESH_MS, 'The watched folders could not be listed');
  }

  statusOf({ id }: Folder): FolderStatusDto {
    return this.watches.get(id)?.status ?? { ...UNREAD, state: 'paused' };
  }

  refresh(): Promise<void> {
    return this.run();
  }

  override async onModuleDestroy(): Promise<void> {
    await super.onModuleDestroy();
    await this.stopAllBut([]);
  }

  protected async work(): Promise<void> {
    if (!this.settings.serving) return;
    const folders = await this.folders.listEverywhere();
    await this.stopAllBut(folders);
    for (const folder of folders.filter(({ id }) => !this.watches.has(id))) {
      const status = { ...UNREAD, state: 'importing' } as const;
      const watch: Watch = { folder, status, stop: new AbortController() };
      this.watches.set(folder.id, watch);
      watch.ended = this.keepWatching(watch);
    }
  }

  private async stopAllBut(kept: Folder[]): Promise<void> {
    for (const { folder, stop, ended } of this.watches.values()) {
      if (kept.some((other) => isDeepStrictEqual(other, folder))) continue;
      stop.abort();
      await ended;
      this.watches.delete(folder.id);
    }
  }

  private async keepWatching(watch: Watch): Promise<void> {
    const { path, split, session, isTrusted, namespace } = watch.folder;
    const connection = withNamespace(this.connection, namespace);
    const { signal } = watch.stop;
    const cacheFolder = join(spoolFolder(this.settings), 'import-cache');
    const sorting = { split: split ?? undefined, session: session ?? undefined };
    const options = { ...sorting, base: path, isWholeFolder: true, cacheFolder, signal };
    const checkLink = (target: string): Promise<string> =>
      this.paths.permitted(target, { isLocal: isTrusted });
    while (!signal.aborted) {
      try {
        const importer = await Importer.open(connection, options);
        for await (const event of watchFolder(importer, { checkLink })) {
          watch.status = statusAfter(watch.status, event, path);
        }
      } catch (error) {
        watch.status = statusAfter(watch.status, { outage: toPublicError(error).message }, path);
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }
}

function statusAfter(
  status: FolderStatusDto,
  { files = [], outage, look }: WatchEvent,
  base: string,
): FolderStatusDto {
  if (outage) return { ...status, state: 'failed', problem: outage };
  const failure = files.findLast(({ status, name }) => status === 'failed' && name !== base);
  const problem = failure ? `${basename(failure.name)}: ${failure.reason ?? ''}` : status.problem;
  if (!look) return { ...status, problem };
  const { isMissing, pictures, waiting } = look;
  // An outage is over only once something has been imported again.
  if (status.state === 'failed' && waiting > 0 && files.length === 0) return status;
  const state = isMissing ? 'missing' : waiting > 0 ? 'importing' : 'watching';
  return { state, pictures, waiting, problem: status.state === 'failed' ? null : problem };
}
