import { containerOf, isWhole } from '../../images/containers.js';
import type { DiskFile } from '../../recording/files/disk-file.js';
import { byGeneration, generationOf } from '../../recording/files/generation-order.js';
import { type ImportFile, readWithinLimit } from '../../recording/files/source-file.js';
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
  reading?: FileStatus;
  isSent?: boolean;
  /** The image as it was first seen, if it was sent without a prompt. */
  bare?: { stamp: string; since: number };
}

/** Tells, from one look at a folder to the next, which files their writers have finished with. */
export class Arrivals {
  private sightings = new Map<string, WatchedFile>();
  private readonly quietMs = { ...QUIET_MS };

  get isWaiting(): boolean {
    return [...this.sightings.values()].some(({ isSent }) => !isSent);
  }

  async ready(
    files: readonly ImportFile<DiskFile>[],
    now: number,
    signal?: AbortSignal,
  ): Promise<DatedFile[]> {
    const earlier = this.sightings;
    this.sightings = new Map();
    const quiet: (FileStatus & { isDue: boolean })[] = [];
    for (const file of files) {
      const [known, stamp] = [earlier.get(file.image.name), stampOf(file)];
      const sighting: WatchedFile =
        known?.stamp === stamp ? known : { stamp, since: now, bare: known?.bare };
      this.sightings.set(file.image.name, sighting);
      if (sighting.isSent || signal?.aborted) continue;
      const reading = (sighting.reading ??= await read(file));
      const { bare } = sighting;
      if (bare?.stamp === stampOf({ ...file, sidecars: [] }) && reading.state === 'complete') {
        this.noteLateSidecar(now - bare.since);
        sighting.bare = undefined;
      }
      quiet.push({ ...reading, isDue: now - sighting.since >= this.quietMs[reading.state] });
    }

    // Newer files wait for a complete older one, or it would be imported after them, out of order.
    quiet.sort((a, b) => byGeneration(a.file, b.file));
    const held = quiet.findIndex(({ isDue, state }) => !isDue && state !== 'broken');
    return quiet
      .slice(0, held === -1 ? undefined : held)
      .flatMap(({ isDue, file }) => (isDue ? [file] : []));
  }

  markSent(name: string): void {
    const sighting = this.sightings.get(name);
    if (!sighting) return;
    const { stamp, since, reading } = sighting;
    const bare =
      reading?.state === 'promptless'
        ? (sighting.bare ?? { stamp: stampOf({ ...reading.file, sidecars: [] }), since })
        : undefined;
    this.sightings.set(name, { stamp, since, bare, isSent: true });
  }

  /** Marks a file as imported by an earlier run, so that it is returned only if it changes. */
  skip(file: ImportFile): void {
    this.sightings.set(file.image.name, { stamp: stampOf(file), since: 0, isSent: true });
  }

  /** The same writer, such as a captioner, will be as slow with the next image. */
  private noteLateSidecar(delayMs: number): void {
    const wait = Math.min(2 * delayMs, MAX_SIDECAR_WAIT_MS);
    this.quietMs.promptless = Math.max(this.quietMs.promptless, wait);
  }
}

function stampOf({ image, sidecars }: ImportFile): string {
  return [image, ...sidecars].map((file) => [file.byteLength, file.modifiedAt.getTime()]).join();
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
