import type { Recipe } from '../diff/recipe.js';

export const DEMO_SESSION_ID = 'demo';
export const DEMO_NAME = 'Lighthouse (demo illustrations)';
export const DEMO_LABEL = { name: 'client-pick', iterationIndex: 2 };

interface DemoIteration extends Recipe {
  parentIndex: number | null;
}

const dimensions = { width: 768, height: 512 };
const parameters = { model: 'illustration drawn by code', seed: 42, steps: 20, cfgScale: 7 };
const SUBJECT = 'a lighthouse on a cliff';

/** Five steps in a row, then a branch from the labelled one. */
export const DEMO_ITERATIONS: DemoIteration[] = [
  { prompt: `${SUBJECT}, clear day`, parentIndex: null, dimensions, parameters },
  { prompt: `${SUBJECT}, sunset`, parentIndex: 0, dimensions, parameters },
  { prompt: `${SUBJECT}, sunset, a red sailboat`, parentIndex: 1, dimensions, parameters },
  {
    prompt: `${SUBJECT}, sunset, a red sailboat, (fog:0.6)`,
    parentIndex: 2,
    dimensions,
    parameters,
  },
  {
    prompt: `${SUBJECT}, sunset, a red sailboat, (fog:1.3)`,
    parentIndex: 3,
    dimensions,
    parameters: { ...parameters, cfgScale: 9 },
  },
  {
    prompt: `${SUBJECT}, starry night, a yellow sailboat, full moon`,
    parentIndex: 2,
    dimensions: { width: 960, height: 640 },
    parameters: { ...parameters, steps: 30 },
  },
];
