import { PentimentoError } from './errors/pentimento.error.js';

const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  imageBytes: 64 * MIB,
  imagePixels: 100_000_000,
  /** A JSON body or an MCP message: room for the largest image in base64, line breaks and all. */
  messageBytes: 92 * MIB,
  promptCharacters: 32_000,
  embeddedTexts: 500,
  referenceCharacters: 1_000,
  nameCharacters: 200,
  parametersBytes: 256 * KIB,
  parametersDepth: 16,
  metadataBytes: 16 * KIB,
  signedSeconds: 7 * 86_400,
  pageItems: 200,
  /** A page of iterations ends with the one that takes its text past this. */
  pageBytes: MIB,
  noteCharacters: 4_000,
  inputs: 16,
  sidecars: 16,
  /** How many iterations one request may annotate, erase or move. */
  selectedIterations: 10_000,
} as const;

export function formatBytes(bytes: number): string {
  return bytes >= MIB ? `${Math.round(bytes / MIB)} MiB` : `${Math.ceil(bytes / KIB)} KiB`;
}

export function checkImageSize(byteLength: number): void {
  if (byteLength > LIMITS.imageBytes) {
    throw new PentimentoError(
      'TOO_LARGE',
      `The image is larger than the limit of ${formatBytes(LIMITS.imageBytes)}.`,
    );
  }
}
