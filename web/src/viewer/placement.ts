import type { Visual } from '../api/types.js';
import type { Box, Size } from './zoom.js';

/** Pictures in one frame. Its unit is a pixel of the last of them. */
export interface Placement {
  frame: Size;
  /** In shares of the frame. */
  boxes: Box[];
}

/** Takes boxes in the frame's unit, from any origin. */
function enclose(boxes: Box[]): Placement {
  const left = Math.min(...boxes.map(({ x }) => x));
  const top = Math.min(...boxes.map(({ y }) => y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - left;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - top;
  return {
    frame: { width, height },
    boxes: boxes.map((box) => ({
      x: (box.x - left) / width,
      y: (box.y - top) / height,
      width: box.width / width,
      height: box.height / height,
    })),
  };
}

/** Whole offsets keep the pixels of two pictures on one grid. */
const centred = ({ width, height }: Size, scale = 1): Box => ({
  x: -Math.round((width * scale) / 2),
  y: -Math.round((height * scale) / 2),
  width: width * scale,
  height: height * scale,
});

export const atTruePixels = (sizes: Size[]): Placement =>
  enclose(sizes.map((size) => centred(size)));

/** Gives all the same short side, so an upscale covers its source and a wider take extends it. */
export function atOneSize(sizes: Size[]): Placement {
  const shortSide = ({ width, height }: Size): number => Math.min(width, height);
  const last = sizes.at(-1);
  return enclose(sizes.map((size) => centred(size, shortSide(last ?? size) / shortSide(size))));
}

/** A pair that the service has lined up is placed as in its heat map, unless that is not true to scale. */
export function placePair(sizes: [Size, Size], isTruePixels: boolean, visual?: Visual): Placement {
  const [, last] = visual?.boxes ?? [];
  if (!visual?.boxes || !last || (isTruePixels && visual.resized)) {
    return (isTruePixels ? atTruePixels : atOneSize)(sizes);
  }
  const scale = sizes[1].width / last.width;
  const frame = { width: visual.width * scale, height: visual.height * scale };
  return { frame, boxes: enclose(visual.boxes).boxes };
}
