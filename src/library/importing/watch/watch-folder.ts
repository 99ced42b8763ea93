import { type FSWatcher, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf } from '../../../platform/errors/failure.js';
import { PentimentoError } from '../../../platform/errors/pentimento.error.js';
import type { DiskPath } from '../../files/disk-file.js';
import { findFiles, type FindOptions } from '../../files/find-files.js';
import type { Importer } from '../client/importer.js';
import { DISK_FULL, failed, type SentFile } from '../import-report.js';
import { Arrivals, type File } from './arrivals.js';
import { withoutRerunResults } from './rerun-results.js';

const TICK_MS = 250;
/** Network drives send no events, so the folder is also polled. */
const POLL_MS = 5000;
const RETRY_MS = 2000;

export interface WatchEvent {
  files?: SentFile[];
  videos?: string[];
  /** Why nothing can be imported for now. */
  outage?: string;
  /** What the latest look at the folder found, and how much of it is still to be imported. */
  look?: { isMissing: boolean; pictures: number; waiting: number };
}

/**
 * Imports the folder's files and those that arrive, until the importer's signal aborts. File system
 * events only prompt a new scan, so a lost event cannot lose a file.
 */
export async function* watchFolder(
  importer: Importer,
  { checkLink }: FindOptions = {},
): AsyncGenerator<WatchEvent> {
  const { base, signal } = importer.options;
  const arrivals = new Arrivals();
  const changes = new FolderChanges(base);
  let reported = new Set<string>();
  let isOut = false;
  let savedAt = -Infinity;

  async function* importArrivals(
    files: File[],
    now: number,
    isMissing: boolean,
  ): AsyncGenerator<WatchEvent> {
    const { unchanged, rest } = await importer.findUnchanged(
      files.filter((file) => !arrivals.isSent(file)),
    );
    const names = new Set(unchanged.map(({ name }) => name));
    for (const file of files) if (names.has(file.image.name)) arrivals.skip(file);
    let waiting = rest.length;
    const eventOf = (done: SentFile[]): WatchEvent => ({
      files: done,
      look: { isMissing, pictures: files.length, waiting },
    });
    yield eventOf(unchanged);

    const due = await arrivals.ready(files, now, signal);
    const ready = await withoutRerunResults(importer.connection, due);
    for (const file of ready.recorded) arrivals.skip(file);
    waiting -= ready.recorded.length;
    for await (const sent of importer.import(ready.rest)) {
      const done = sent.filter(({ reason }) => reason !== DISK_FULL);
      for (const { name } of done) arrivals.markSent(name);
      waiting -= done.length;
      yield eventOf(done);
      if (done.length < sent.length) throw new PentimentoError('UNAVAILABLE', 'The disk is full.');
    }
    yield eventOf([]);
  }

  try {
    while (!signal.aborted) {
      const started = performance.now();
      const { files, failures, videos } = await changes.during((onFolder) =>
        findFiles([base], { onFolder, checkLink }),
      );
      const took = performance.now() - started;
      const fresh = failures.filter(({ name }) => !reported.has(name));
      const freshVideos = videos.filter((name) => !reported.has(name));
      reported = new Set([...failures.map(({ name }) => name), ...videos]);
      yield { files: fresh.map(failed), videos: freshVideos };

      try {
        yield* importArrivals(files, started, reported.has(base));
        isOut = false;
      } catch (error) {
        if (codeOf(error) !== 'UNAVAILABLE') throw error;
        if (!isOut) yield { outage: messageOf(error) };
        isOut = true;
        await pause(RETRY_MS, signal);
      }

      // These waits grow with the time that a scan takes, so a huge folder does not keep a core busy.
      const pollMs = Math.max(POLL_MS, 50 * took);
      if (!arrivals.isWaiting && started - savedAt > pollMs) {
        // Also while it runs, so that a watch that is killed catches up as quickly.
        await importer.saveCache();
        savedAt = started;
      }
      await pause(Math.max(TICK_MS, took), signal);
      if (!arrivals.isWaiting) await changes.next(pollMs, signal);
    }
  } finally {
    changes.close();
    await importer.saveCache();
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** Notices a change in any of the folders that the last look went through. */
class FolderChanges {
  private watchers: FSWatcher[] = [];
  private hasChanged = false;
  /**
   * Windows cannot rename a folder while one inside it is watched, so there and on macOS the system
   * watches the whole tree. Elsewhere Node would imitate that with a watch on every single file.
   */
  private readonly isRecursive = ['win32', 'darwin'].includes(process.platform);

  constructor(private readonly base: string) {}

  during<Result>(look: (onFolder: (folder: DiskPath) => void) => Promise<Result>): Promise<Result> {
    this.close();
    this.hasChanged = false;
    const note = (): void => {
      this.hasChanged = true;
    };
    return look(({ path }) => {
      if (this.isRecursive && path !== this.base) return;
      try {
        this.watchers.push(watch(path, { recursive: this.isRecursive }, note).on('error', note));
      } catch {
        // Past the system's limit on watches, polling still finds everything.
      }
    });
  }

  async next(patienceMs: number, signal: AbortSignal): Promise<void> {
    for (let left = patienceMs; left > 0 && !this.hasChanged && !signal.aborted; left -= TICK_MS) {
      await pause(TICK_MS, signal);
    }
  }

  close(): void {
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }
}
