import { findInMetadata } from './file-metadata.js';
import { isInvokeAiIntermediate } from './invokeai-graph.js';
import type { Generation } from './read-generation.js';

/** InvokeAI saves intermediate images here when it is told to sort its pictures by type. */
const INTERMEDIATE_PATH = /(?:^|[\\/])intermediate[\\/][\da-f-]{36}\.png$/;

export const INTERMEDIATE =
  "It is one of InvokeAI's intermediate images, which its gallery hides too.";

/** Whether a picture is only a step on the way to a result, such as a mask or a resized copy. */
export function isIntermediate(image: Buffer, { generator }: Generation, path: string): boolean {
  if (generator === null) return INTERMEDIATE_PATH.test(path);
  return (
    generator === 'invokeai' && findInMetadata(image, [], path, isInvokeAiIntermediate) === true
  );
}
