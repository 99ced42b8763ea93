import type { Reader } from './reader.js';
import { readAutomatic1111 } from './readers/automatic1111.js';
import { readCivitai } from './readers/civitai.js';
import { readComfyUi } from './readers/comfyui.js';
import { readDrawThings } from './readers/draw-things.js';
import { readFooocus } from './readers/fooocus.js';
import { readGenericJson } from './readers/generic-json.js';
import { readInvokeAi } from './readers/invokeai.js';
import { readMflux } from './readers/mflux.js';
import { readMidjourney } from './readers/midjourney.js';
import { readTextChunks, readXmpProperties } from './readers/named-texts.js';
import { readNovelAi } from './readers/novelai.js';
import { readRecipeText } from './readers/recipe-text.js';
import { readStableDiffusionCpp } from './readers/stable-diffusion-cpp.js';
import { readSwarmUi } from './readers/swarmui.js';
import { readTensorArt } from './readers/tensorart.js';
import { readLabelledLines } from './readers/text-sidecar.js';
import { readWanGp } from './readers/wangp.js';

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
  readLabelledLines,
  readAutomatic1111,
  readGenericJson,
  readTextChunks,
  readXmpProperties,
];
