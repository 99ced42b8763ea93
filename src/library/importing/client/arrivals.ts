import { containerOf, isWhole } from '../../../images/containers.js';
import type { DiskFile } from '../../files/disk-file.js';
import { byGeneration, generationOf } from '../../files/generation-order.js';
import { type ImportFile, readWithinLimit } from '../../files/source-file.js';
import type { DatedFile } from './send-files.js';

/** How long a file must stay unchanged before it is sent. */
const QUIET_MS = {
  complete: 1000,
  /** Its sidecar may be on the way. */
  promptless: 4000,
  /** Its writer may have paused. It is then reported, and tried again if it changes. */
  broken: 15_000,
};

const MAX_SIDECAR_WAIT_MS = 60_000;

interface FileStatus {
  state: keyof typeof QUIET_MS;
  file: DatedFile;
}

interface WatchedFile {
  stamp: string;
  since: number;
  status?: FileStatus;
  isSent?: boolean;
  /** The image as it was first seen, if it was sent without a prompt. */
  sentWithoutPrompt?: { stamp: string; since: number };
}

/** Tells, from one look at a folder to the next, which files their writers have finished with. */
export class Arrivals {
  private watchedFiles = new Map<string, WatchedFile>();
  private readonly quietMs = { ...QUIET_MS };

  get isWaiting(): boolean {
    return [...this.watchedFiles.values()].some(({ isSent }) => !isSent);
  }

  async ready(
    files: readonly ImportFile<DiskFile>[],
    now: number,
    signal?: AbortSignal,
  ): Promise<DatedFile[]> {
    const earlier = this.watchedFiles;
    this.watchedFiles = new Map();
    const quiet: (FileStatus & { isDue: boolean })[] = [];
    for (const file of files) {
      const [known, stamp] = [earlier.get(file.image.name), stampOf(file)];
      const watched: WatchedFile =
        known?.stamp === stamp
          ? known
          : { stamp, since: now, sentWithoutPrompt: known?.sentWithoutPrompt };
      this.watchedFiles.set(file.image.name, watched);
      if (watched.isSent || signal?.aborted) continue;
      const status = (watched.status ??= await read(file));
      const { sentWithoutPrompt } = watched;
      if (
        sentWithoutPrompt?.stamp === stampOf({ ...file, sidecars: [] }) &&
        status.state === 'complete'
      ) {
        this.noteLateSidecar(now - sentWithoutPrompt.since);
        watched.sentWithoutPrompt = undefined;
      }
      quiet.push({ ...status, isDue: now - watched.since >= this.quietMs[status.state] });
    }

    // Newer files wait for a complete older one, or it would be imported after them, out of order.
    quiet.sort((a, b) => byGeneration(a.file, b.file));
    const held = quiet.findIndex(({ isDue, state }) => !isDue && state !== 'broken');
    return quiet
      .slice(0, held === -1 ? undefined : held)
      .flatMap(({ isDue, file }) => (isDue ? [file] : []));
  }

  markSent(name: string): void {
    const watched = this.watchedFiles.get(name);
    if (!watched) return;
    const { stamp, since, status } = watched;
    const sentWithoutPrompt =
      status?.state === 'promptless'
        ? (watched.sentWithoutPrompt ?? {
            stamp: stampOf({ ...status.file, sidecars: [] }),
            since,
          })
        : undefined;
    this.watchedFiles.set(name, { stamp, since, sentWithoutPrompt, isSent: true });
  }

  /** Marks a file as imported by an earlier run, so that it is returned only if it changes. */
  skip(file: ImportFile<DiskFile>): void {
    this.watchedFiles.set(file.image.name, { stamp: stampOf(file), since: 0, isSent: true });
  }

  /** The same writer, such as a captioner, will be as slow with the next image. */
  private noteLateSidecar(delayMs: number): void {
    const wait = Math.min(2 * delayMs, MAX_SIDECAR_WAIT_MS);
    this.quietMs.promptless = Math.max(this.quietMs.promptless, wait);
  }
}

function stampOf({ image, sidecars }: ImportFile<DiskFile>): string {
  return [image, ...sidecars]
    .map((file) => [file.byteLength, file.modifiedAt.getTime(), file.changedAtMs])
    .join();
}

async function read(file: ImportFile<DiskFile>): Promise<FileStatus> {
  const broken: FileStatus = {
    state: 'broken',
    file: { ...file, timestamp: file.image.modifiedAt },
  };
  try {
    const bytes = await readWithinLimit(file.image);
    const container = containerOf(bytes);
    if (!container || !isWhole(container, bytes)) return broken;
    const { prompt, timestamp } = await generationOf(file, bytes);
    return { state: prompt === '' ? 'promptless' : 'complete', file: { ...file, timestamp } };
  } catch {
    return broken;
  }
}
