import type { Bitmap, Box } from '../../images/image.js';
import { shrinkToLuma } from './luma.js';

/** A summed-area table, which gives the brightness of a box of any size in four look-ups. */
export class Brightness {
  readonly width: number;
  readonly height: number;
  private readonly sums: Float64Array;
  private readonly stride: number;

  constructor(picture: Bitmap) {
    const { width, height, values } = shrinkToLuma(picture, 1);
    [this.width, this.height] = [width, height];
    // A spare column and row, for points on the far edges.
    this.stride = width + 2;
    this.sums = new Float64Array(this.stride * (height + 2));
    for (let y = 0; y < height; y++) {
      let row = 0;
      for (let x = 0; x < width; x++) {
        row += values[y * width + x] ?? 0;
        const above = y * this.stride + x + 1;
        this.sums[above + this.stride] = (this.sums[above] ?? 0) + row;
      }
    }
  }

  /**
   * How each cell of a grid over the box differs from its neighbours. Plain brightness would match
   * any two pictures that have a light sky above dark ground.
   */
  edgesIn({ x, y, width, height }: Box, cells: number): number[] {
    const [cellWidth, cellHeight] = [width / cells, height / cells];
    const corners: number[] = [];
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        corners.push(this.upTo(x + column * cellWidth, y + row * cellHeight));
      }
    }
    const below = cells + 1;
    // Rounded, so that a plain picture has no edges made of rounding errors.
    const cellAt = (at: number): number => {
      const right = (corners[at + below + 1] ?? 0) - (corners[at + 1] ?? 0);
      return Math.round(right - (corners[at + below] ?? 0) + (corners[at] ?? 0));
    };
    const edges: number[] = [];
    for (let row = 0; row < cells; row++) {
      for (let column = 0; column < cells; column++) {
        const at = row * below + column;
        if (column > 0) edges.push(cellAt(at) - cellAt(at - 1));
        if (row > 0) edges.push(cellAt(at) - cellAt(at - below));
      }
    }
    return edges;
  }

  /** The sum of all that lies above and left of a point, which may be inside a pixel. */
  private upTo(x: number, y: number): number {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const at = row * this.stride + column;
    const upper = between(this.sums[at], this.sums[at + 1], x - column);
    const lower = between(this.sums[at + this.stride], this.sums[at + this.stride + 1], x - column);
    return between(upper, lower, y - row);
  }
}

function between(from = 0, to = 0, share = 0): number {
  return from + (to - from) * share;
}
