import type { NamedInput } from '../../../generators/provenance.js';
import { sha256 } from '../../../images/sha256.js';
import { DiskFile } from '../../files/disk-file.js';
import { type FileGeneration, generationOf } from '../../files/file-generation.js';
import { type ImportFile, readWithinLimit } from '../../files/source-file.js';
import { leftOut } from '../import-report.js';
import type { ImportedFileDto } from '../import.dto.js';
import { bytesOf, IMPORT_BATCH, inBatches } from './batches.js';
import { byGeneration, sourcesFirst } from './order.js';
import { readWithoutPixels } from './read-without-pixels.js';

export type Dated<File extends ImportFile = ImportFile> = File & {
  timestamp: Date;
  /** Its SHA-256, if that has been worked out. */
  imageHash?: string;
  /** The pictures that went into it. */
  inputs?: NamedInput[];
};

export interface Destination {
  sessionId: string;
  /** Given to the session if the import makes it. */
  sessionName?: string;
}

/** A session, and the files that go into it. */
export interface Share<File> extends Destination {
  files: File[];
}

/** A file whose picture a session has. */
export interface HeldFile {
  name: string;
  imageHash: string;
  sessionId: string;
}

/** A way of sharing files out among sessions. */
export interface Splitter<File extends ImportFile> {
  /** For a splitter that needs to know more of a file than when it was made. */
  read?(file: File): Promise<Dated<File>>;
  split(files: Dated<File>[]): Share<Dated<File>>[] | Promise<Share<Dated<File>>[]>;
  /** The id of a file's session, where that does not depend on other files. */
  sessionOf?(file: Dated): string;
  /** Told of each file that a session is known to hold. */
  noteImported?(file: HeldFile): void;
}

interface PlanOptions {
  signal?: AbortSignal;
  onRead?: (count: number) => void;
  /** Runs each piece of reading once there is room in memory for its bytes. */
  admit?: (bytes: number, read: () => Promise<unknown>) => Promise<unknown>;
}

/**
 * Reads when each file was made, chooses its session, and puts each session's files in order. Those
 * that the splitter finds to be no pictures are `rejected`. Every import is planned here, by
 * whichever process can open the files.
 */
export async function planImport<File extends ImportFile>(
  files: readonly File[],
  splitter: Splitter<File>,
  { signal, onRead, admit = (_bytes, read) => read() }: PlanOptions,
): Promise<{ sessions: Share<Dated<File>>[]; rejected: ImportedFileDto[] }> {
  const rejected: ImportedFileDto[] = [];
  const dated: Dated<File>[] = [];
  const read = async (file: File): Promise<void> => {
    try {
      dated.push(await (splitter.read?.(file) ?? withTimestamp(file)));
    } catch (error) {
      rejected.push(leftOut(file.image.name, error));
    }
  };
  for (const batch of inBatches(files, IMPORT_BATCH)) {
    await admit(bytesOf(batch), () => Promise.all(batch.map(read)));
    signal?.throwIfAborted();
    onRead?.(dated.length + rejected.length);
  }

  const sessions = await splitter.split(dated.sort(byGeneration));
  for (const share of sessions) share.files = sourcesFirst(await withHashes(share.files, signal));
  return { sessions, rejected };
}

/** A file that cannot be read takes its modification time, and fails when it is imported. */
export async function withTimestamp<File extends ImportFile>(file: File): Promise<Dated<File>> {
  // A watch has read its files already.
  if ('timestamp' in file) return file as Dated<File>;
  const read = await readMetadata(file).catch(() => undefined);
  return { ...file, timestamp: read?.timestamp ?? file.image.modifiedAt, inputs: read?.inputs };
}

/** Reads a file's pixels only if it must, as when its prompt is hidden in them. */
async function readMetadata(file: ImportFile): Promise<FileGeneration> {
  const { image, sidecars } = file;
  // A sidecar's prompt would end the search before the prompt in the pixels was found.
  const canSkim = image instanceof DiskFile && sidecars.length === 0;
  const part = canSkim && (await readWithoutPixels(image));
  const skimmed = part ? await generationOf(file, part) : undefined;
  return skimmed?.prompt ? skimmed : generationOf(file, await readWithinLimit(image));
}

/** Adds the hashes that `sourcesFirst` needs. It needs none unless a file names an input by its hash. */
async function withHashes<File extends Dated>(
  files: File[],
  signal?: AbortSignal,
): Promise<File[]> {
  if (!files.some(({ inputs }) => inputs?.some(({ imageHash }) => imageHash))) return files;
  for (const file of files) {
    signal?.throwIfAborted();
    file.imageHash ??= await readWithinLimit(file.image).then(sha256, () => undefined);
  }
  return files;
}
