// The slow parts of a comparison, which `WorkerPool` runs on other threads.
import { readWorkflowGraph } from '../generators/read-workflow-graph.js';
import type { WorkflowGraph } from '../generators/workflow-graph.js';
import { decodeBitmap, encodePng, joinAsPng, padBitmap } from '../images/bitmaps.js';
import type { Bitmap, Box, Dimensions } from '../images/image.js';
import { findDifferences } from './diff/differences.js';
import { findVariations } from './diff/variations.js';
import { diffWorkflows, type WorkflowDiff } from './diff/workflow-diff.js';
import type { PictureMode } from './dto/comparison.dto.js';
import { findFrame, type EncodedImage, type Frame } from './pixels/frame.js';
import { drawHeatMap } from './pixels/heat-map.js';
import { diffPixels, type PixelFigures } from './pixels/pixel-diff.js';

interface File {
  name: string | undefined;
  bytes: Uint8Array;
}

export type EncodedPair = [EncodedImage, EncodedImage];

const PANEL = { width: 2048, height: 1024 };
const GUTTER = 16;

const JOBS = { findDifferences, findVariations, readGraph, diffGraphs, measurePixels, drawPair };

export type Jobs = typeof JOBS;

export default function runJob({ name, inputs }: { name: keyof Jobs; inputs: never[] }): unknown {
  const job: (...inputs: never[]) => unknown = JOBS[name];
  return job(...inputs);
}

/** The graph as JSON text, which is quicker to pass between threads than objects. Empty if none. */
function readGraph(image: File, sidecars: File[]): string {
  const asBuffer = (bytes: Uint8Array): Buffer =>
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const texts = sidecars.map(({ name = '', bytes }) => ({ name, bytes: asBuffer(bytes) }));
  const graph = readWorkflowGraph(asBuffer(image.bytes), texts, image.name);
  try {
    return graph ? JSON.stringify(graph) : '';
  } catch {
    // A value is nested deeper than the stack.
    return '';
  }
}

function diffGraphs(from: string, to: string): WorkflowDiff {
  try {
    return diffWorkflows(JSON.parse(from) as WorkflowGraph, JSON.parse(to) as WorkflowGraph);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { warnings: ['A workflow holds values nested too deep to compare.'] };
  }
}

async function measurePixels(...pair: EncodedPair): Promise<PixelFigures & Frame> {
  const frame = await findFrame(...pair);
  const figures = diffPixels(...(await inFrame(frame, pair)));
  return { ...figures, identical: figures.identical && !frame.note, ...frame };
}

async function drawPair(mode: PictureMode, ...pair: EncodedPair): Promise<Uint8Array> {
  if (mode === 'side-by-side') return sideBySide(...pair);
  return encodePng(drawHeatMap(...(await inFrame(await findFrame(...pair), pair))));
}

async function sideBySide(first: EncodedImage, second: EncodedImage): Promise<Uint8Array> {
  const tallestFit = ({ width, height }: Dimensions): number =>
    Math.min(height, PANEL.height, Math.floor((PANEL.width * height) / width));
  const height = Math.max(1, Math.min(tallestFit(first), tallestFit(second)));
  const panelOf = (image: EncodedImage): Promise<Bitmap> => {
    const width = Math.min(PANEL.width, Math.round((height * image.width) / image.height));
    return decodeBitmap(image.bytes, { width: Math.max(1, width), height });
  };
  const [left, right] = await Promise.all([panelOf(first), panelOf(second)]);
  return joinAsPng(left, right, GUTTER);
}

/** Where a picture does not reach it is transparent, which differs from any colour. */
function inFrame(frame: Frame, [first, second]: EncodedPair): Promise<[Bitmap, Bitmap]> {
  const place = async ({ bytes }: EncodedImage, box?: Box): Promise<Bitmap> =>
    box ? padBitmap(await decodeBitmap(bytes, box), box, frame) : decodeBitmap(bytes, frame);
  return Promise.all([place(first, frame.boxes?.[0]), place(second, frame.boxes?.[1])]);
}
