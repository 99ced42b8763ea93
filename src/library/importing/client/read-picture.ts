import { contentHashOf } from '../../../images/content-hash.js';
import { inspectImage } from '../../../images/inspect-image.js';
import { freeBytes } from '../../../platform/common/free-bytes.js';
import type { DiskFile } from '../../files/disk-file.js';
import { generationOf } from '../../files/generation-order.js';
import { type ImportFile, readWithinLimit } from '../../files/source-file.js';
import type { GroupablePicture } from '../../grouping/picture.js';
import { groupingParameters } from '../../grouping/traits.js';
import { type PictureKey, pictureKeyOf } from '../../lookup/picture-key.js';
import { pathBelow } from './base-folder.js';

export type PictureFile = ImportFile<DiskFile> &
  GroupablePicture & { imageHash: string; key: PictureKey };

/** Reads what grouping needs of a file. Throws as the service would, if it is no whole image. */
export async function readPicture(file: ImportFile<DiskFile>, base: string): Promise<PictureFile> {
  const { bytes, facts } = await inspectImage(await readWithinLimit(file.image));
  const { prompt, operation, inputs, parameters, timestamp } = await generationOf(file, bytes);
  const key = pictureKeyOf(contentHashOf(bytes), file.image.name, prompt);
  freeBytes(bytes);
  return {
    ...file,
    // A slice of a workflow's text would keep all of that text in memory. A clone does not.
    ...structuredClone({ prompt, inputs, parameters: groupingParameters(parameters) }),
    imageHash: facts.hash,
    key,
    path: pathBelow(base, file.image.name),
    operation,
    dimensions: { width: facts.width, height: facts.height },
    timestamp,
  };
}
