import type { Reader } from './reader.js';
import { readAutomatic1111 } from './readers/automatic1111.js';
import { readCivitai } from './readers/civitai.js';
import { readComfyUi } from './readers/comfyui.js';
import { readDrawThings } from './readers/draw-things.js';
import { readFooocus } from './readers/fooocus.js';
import { readForge } from './readers/forge.js';
import { readGenericJson } from './readers/generic-json.js';
import { readInvokeAi } from './readers/invokeai.js';
import { readLabelledLines } from './readers/labelled-lines.js';
import { readMflux } from './readers/mflux.js';
import { readMidjourney } from './readers/midjourney.js';
import { readNovelAi } from './readers/novelai.js';
import { readRecipeText } from './readers/recipe-text.js';
import { readSdNext } from './readers/sdnext.js';
import { readStableDiffusionCpp } from './readers/stable-diffusion-cpp.js';
import { readSwarmUi } from './readers/swarmui.js';
import { readTensorArt } from './readers/tensorart.js';
import { readTextChunks } from './readers/text-chunks.js';
import { readWanGp } from './readers/wangp.js';
import { readXmpProperties } from './readers/xmp-properties.js';

/**
 * The first reader that returns a result wins, so list a generator before any whose format it
 * borrows.
 */
export const READERS: readonly Reader[] = [
  readRecipeText,
  readSwarmUi,
  readCivitai,
  readTensorArt,
  readInvokeAi,
  readComfyUi,
  readFooocus,
  readNovelAi,
  readDrawThings,
  readMflux,
  readWanGp,
  readMidjourney,
  readStableDiffusionCpp,
  readForge,
  readSdNext,
  readLabelledLines,
  readAutomatic1111,
  readGenericJson,
  readTextChunks,
  readXmpProperties,
];
