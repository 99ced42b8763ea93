// docs/archive.md describes the format.
import type { ImageFacts } from '../../../images/image.js';

export const FORMAT = 'pentimento-archive';
export const FORMAT_VERSION = 3;

export const HEAD = 'pentimento.json';
export const END = 'end.json';
export const SESSION_FILE = /^sessions\/\d+\/session\.json$/;
export const PAGE_FILE = /^sessions\/\d+\/iterations-\d+\.jsonl$/;
export const IMAGE_FILE = /^images\/([\da-f]{64})\.[a-z]+$/;
export const SIDECAR_FILE = /^sidecars\/([\da-f]{64})$/;

/** The most in one page. An export ends a page sooner once it holds a lot of text. */
export const PAGE_ITERATIONS = 100;

export interface ArchiveEntry {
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

export const sidecarFile = (hash: string): string => `sidecars/${hash}`;

export function jsonLines(records: object[]): Buffer {
  return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}
