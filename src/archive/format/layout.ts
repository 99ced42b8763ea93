// docs/archive.md describes the format.
import { createHash } from 'node:crypto';
import type { ImageFacts } from '../../images/image.js';

export const ARCHIVE_TYPE = 'application/x-tar';
export const FORMAT = 'pentimento-archive';
export const FORMAT_VERSION = 1;

export const HEAD = 'pentimento.json';
export const END = 'end.json';
export const SESSION_FILE = /^sessions\/\d+\/session\.json$/;
export const PAGE_FILE = /^sessions\/\d+\/iterations-\d+\.jsonl$/;
export const IMAGE_FILE = /^images\/([\da-f]{64})\.[a-z]+$/;

/** At the limits of a prompt and its parameters, this many still fit the largest entry. */
export const PAGE_ITERATIONS = 100;

export interface Entry {
  name: string;
  bytes: Buffer;
}

// By number, as two ids may differ only in case, which some file systems do not tell apart.
const numbered = (number: number): string => String(number).padStart(6, '0');

export const sessionFile = (position: number): string =>
  `sessions/${numbered(position)}/session.json`;

export const pageFile = (position: number, firstIndex: number): string =>
  `sessions/${numbered(position)}/iterations-${numbered(firstIndex)}.jsonl`;

export const imageFile = ({ hash, mimeType }: Pick<ImageFacts, 'hash' | 'mimeType'>): string =>
  `images/${hash}.${mimeType.replace('image/', '')}`;

export function jsonLines(records: object[]): Buffer {
  return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

/** Tar checks only its headers. An image is checked by its name, and all the text by this. */
export class TextChecksum {
  private readonly hash = createHash('sha256');

  add(bytes: Buffer): void {
    this.hash.update(bytes);
  }

  get value(): string {
    return this.hash.copy().digest('hex');
  }
}
