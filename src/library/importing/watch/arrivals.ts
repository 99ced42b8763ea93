import { containerOf, isWhole } from '../../../images/formats/containers.js';
import { sha256 } from '../../../images/sha256.js';
import { type DiskFile, stampOf } from '../../files/disk-file.js';
import { generationOf } from '../../files/file-generation.js';
import { type ImportFile, readWithinLimit } from '../../files/source-file.js';
import { byGeneration } from '../plan/order.js';
import type { Dated } from '../plan/plan-import.js';

export type File = ImportFile<DiskFile>;

/** How long a file must stay unchanged before it is sent. */
const QUIET_MS = {
  complete: 1000,
  /** Its sidecar may be on the way. */
  promptless: 4000,
  /** Its writer may have paused. It is then reported, and tried again if it changes. */
  broken: 15_000,
};

const MAX_SIDECAR_WAIT_MS = 60_000;

type Reading = Pick<Dated, 'timestamp' | 'inputs' | 'imageHash'> & { state: keyof typeof QUIET_MS };

interface WatchedFile {
  /** Of the image and its sidecars together. */
  stamp: string;
  imageStamp?: string;
  since: number;
  reading?: Reading;
  isSent?: boolean;
  /** The image as it was first seen, if it was sent without a prompt. */
  sentBare?: { stamp?: string; since: number };
}

/** Tells, from one look at a folder to the next, which files their writers have finished with. */
export class Arrivals {
  private watchedFiles = new Map<string, WatchedFile>();
  private readonly quietMs = { ...QUIET_MS };

  get isWaiting(): boolean {
    return [...this.watchedFiles.values()].some(({ isSent }) => !isSent);
  }

  isSent(file: File): boolean {
    const known = this.watchedFiles.get(file.image.name);
    return known?.isSent === true && known.stamp === stampOf(file);
  }

  /** The files to send now, oldest first. */
  async ready(files: readonly File[], now: number, signal?: AbortSignal): Promise<Dated<File>[]> {
    const earlier = this.watchedFiles;
    this.watchedFiles = new Map();
    const unsent: (File & Reading & { isDue: boolean })[] = [];
    for (const file of files) {
      const { name, stamp: imageStamp } = file.image;
      const [known, stamp] = [earlier.get(name), stampOf(file)];
      const watched: WatchedFile =
        known?.stamp === stamp
          ? known
          : { stamp, since: now, imageStamp, sentBare: known?.sentBare };
      this.watchedFiles.set(name, watched);
      if (watched.isSent || signal?.aborted) continue;
      const reading = (watched.reading ??= await read(file));
      if (watched.sentBare?.stamp === imageStamp && reading.state === 'complete') {
        this.noteLateSidecar(now - watched.sentBare.since);
        watched.sentBare = undefined;
      }
      const isDue = now - watched.since >= this.quietMs[reading.state];
      unsent.push({ ...file, ...reading, isDue });
    }

    // Newer files wait for a complete older one, or it would be imported after them, out of order.
    const held = unsent
      .sort(byGeneration)
      .findIndex(({ isDue, state }) => !isDue && state !== 'broken');
    return unsent.slice(0, held === -1 ? undefined : held).filter(({ isDue }) => isDue);
  }

  markSent(name: string): void {
    const watched = this.watchedFiles.get(name);
    if (!watched) return;
    const { stamp, imageStamp, since, reading } = watched;
    const sentBare =
      reading?.state === 'promptless'
        ? (watched.sentBare ?? { stamp: imageStamp, since })
        : undefined;
    this.watchedFiles.set(name, { stamp, since, sentBare, isSent: true });
  }

  /** Marks a file as imported already, so that it is returned only if it changes. */
  skip(file: File): void {
    this.watchedFiles.set(file.image.name, { stamp: stampOf(file), since: 0, isSent: true });
  }

  /** The same writer, such as a captioner, will be as slow with the next image. */
  private noteLateSidecar(delayMs: number): void {
    const wait = Math.min(2 * delayMs, MAX_SIDECAR_WAIT_MS);
    this.quietMs.promptless = Math.max(this.quietMs.promptless, wait);
  }
}

async function read(file: File): Promise<Reading> {
  const broken: Reading = { state: 'broken', timestamp: file.image.modifiedAt };
  try {
    const bytes = await readWithinLimit(file.image);
    const container = containerOf(bytes);
    if (!container || !isWhole(container, bytes)) return broken;
    const { generator, prompt, timestamp, inputs } = await generationOf(file, bytes);
    // Only ComfyUI's files can be the results of a rerun, which are told by their hashes.
    const imageHash = generator === 'comfyui' ? await sha256(bytes) : undefined;
    return { state: prompt === '' ? 'promptless' : 'complete', timestamp, inputs, imageHash };
  } catch {
    return broken;
  }
}
