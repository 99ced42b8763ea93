import { useCallback } from 'preact/hooks';
import { isSameSize } from '../../../src/generators/recipe.js';
import { useLoad } from '../api/use-load.js';
import { sizeOf, type ShownIteration } from './layer.js';
import { findOverlap, type Sampled } from './overlap.js';
import { atOneSize, atTruePixels, enclose, type Placement } from './placement.js';
import type { Size } from './zoom.js';

async function sampled(url: string, size: Size): Promise<Sampled> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const brightness = ({ width, height }: Size): Uint8Array => {
    const greens = new Uint8Array(width * height);
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    if (!context) return greens;
    context.imageSmoothingQuality = 'medium';
    context.drawImage(image, 0, 0, width, height);
    const { data } = context.getImageData(0, 0, width, height);
    // Green carries most of the brightness.
    for (let at = 0; at < greens.length; at++) greens[at] = data[4 * at + 1] ?? 0;
    return greens;
  };
  return { ...size, brightness };
}

/** Places A and B in one frame: by their shared content where their sizes differ, if it is found. */
export function usePlacement(
  a: ShownIteration | undefined,
  b: ShownIteration,
  isTruePixels: boolean,
): Placement {
  const [sizeA, sizeB] = [sizeOf(a ?? b), sizeOf(b)];
  const [urlA, urlB] = [a?.picture.url ?? '', b.picture.url ?? ''];
  const pair = JSON.stringify([sizeA, sizeB, a?.iteration.index, b.iteration.index]);
  const search = useCallback(async () => {
    const [first, second] = JSON.parse(pair) as [Size, Size];
    const pictures = await Promise.all([sampled(urlA, first), sampled(urlB, second)]);
    return { pair, box: findOverlap(...pictures) };
  }, [pair, urlA, urlB]);
  const { latest } = useLoad(urlA && urlB && !isSameSize(sizeA, sizeB) ? search : undefined);

  // The overlap found in the thumbnails is used until the originals have been searched.
  const box = latest?.pair === pair ? latest.box : undefined;
  if (box && (!isTruePixels || isSameSize(box, sizeA))) {
    return enclose([box, { x: 0, y: 0, ...sizeB }]);
  }
  return (isTruePixels ? atTruePixels : atOneSize)([sizeA, sizeB]);
}
