import type { Region } from './regions.js';

export interface PixelFigures {
  identical: boolean;
  changedRatio: number;
  ssim: number;
  regions: Region[];
}

export const NO_PIXEL_CHANGED: PixelFigures = {
  identical: true,
  changedRatio: 0,
  ssim: 1,
  regions: [],
};
