import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { formatBytes, LIMITS } from '../../platform/limits.js';

/** A file on disk or in an upload, whose bytes are read only when they are needed. */
export interface SourceFile {
  /** With its folders. */
  name: string;
  byteLength: number;
  modifiedAt: Date;
  read(): Promise<Buffer>;
}

export interface ImportFile<File extends SourceFile = SourceFile> {
  image: File;
  sidecars: File[];
}

export interface FileFailure {
  name: string;
  reason: string;
}

/** What a set of paths or an upload turned out to hold. */
export interface FileSelection<File extends SourceFile = SourceFile> {
  files: ImportFile<File>[];
  failures: FileFailure[];
  videos: string[];
  /** How many further files in the folders are neither images nor their sidecars. */
  others: number;
  /** How many images in the folders are generators' thumbnails and previews of others. */
  thumbnails: number;
  /** Uploaded sidecars that no image came with. */
  loneSidecars?: File[];
}

export function emptySelection<File extends SourceFile>(): FileSelection<File> {
  return { files: [], failures: [], videos: [], others: 0, thumbnails: 0 };
}

export async function readWithinLimit(file: SourceFile): Promise<Buffer> {
  if (file.byteLength <= LIMITS.imageBytes) return file.read();
  throw new PentimentoError(
    'TOO_LARGE',
    `The file is larger than the limit of ${formatBytes(LIMITS.imageBytes)}.`,
  );
}

export function failureOf(name: string, error: unknown): FileFailure {
  const { errno } = error as NodeJS.ErrnoException;
  const [, words] = (errno && getSystemErrorMap().get(errno)) || [];
  return { name, reason: words ? `It cannot be read: ${words}.` : messageOf(error) };
}
