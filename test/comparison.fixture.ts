import { chunk, comfyGraph, node } from '../src/generators/generator-file.fixture.js';
import { png } from './support/pictures.js';

/** A PNG with a graph in ComfyUI's API form. */
export function withGraph(picture, graph) {
  const end = chunk('IEND');
  const text = chunk('tEXt', 'prompt\0', JSON.stringify(graph));
  return Buffer.concat([picture.subarray(0, -end.length), text, end]);
}

/** A picture as ComfyUI saves it: the plain graph, with some nodes added or replaced. */
export async function comfyPicture(changes = {}) {
  return withGraph(await png(JSON.stringify(changes)), comfyGraph(changes));
}

/** Nodes that put an unknown filter before the saver. Its list of points is in no flat setting. */
export const filtered = (curve, rest = {}) => ({
  filter: node('ToneCurve', { curve: { points: curve }, image: ['sampler', 0], ...rest }),
  save: node('SaveImage', { images: ['filter', 0], filename_prefix: 'out' }),
});
