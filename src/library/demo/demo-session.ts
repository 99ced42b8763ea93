import type { IterationDraft } from '../../sessions/iterations/iteration.js';

export const DEMO_SESSION_ID = 'demo';
export const DEMO_NAME = 'Lighthouse (demo illustrations)';
export const DEMO_LABEL = { name: 'client-pick', iterationIndex: 2 };
export const DEMO_CURRENT_INDEX = 5;

export type DemoIteration = Pick<
  IterationDraft,
  'prompt' | 'parameters' | 'dimensions' | 'parentIndex' | 'operation'
>;

const dimensions = { width: 768, height: 512 };
const parameters = { model: 'illustration drawn by code', seed: 42, steps: 20, cfgScale: 7 };
const SUBJECT = 'a lighthouse on a cliff';

/** Five steps in a row, then a branch from the labelled one. */
const PROMPT_CHANGES: DemoIteration[] = [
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

/** Instructions applied to the first picture, each to the result of the one before. */
const EDIT_CHAIN = [
  { prompt: 'add a hot air balloon', parentIndex: 0 },
  { prompt: 'paint the stripes and the roof green', parentIndex: 6 },
  { prompt: 'remove the balloon', parentIndex: 7 },
].map((edit): DemoIteration => ({ ...edit, operation: 'edit', dimensions, parameters }));

/** One prompt and one seed, at three strengths of guidance. */
const SETTINGS_SWEEP = [3, 7, 12].map((cfgScale): DemoIteration => ({
  prompt: `${SUBJECT}, rainbow`,
  parentIndex: 0,
  dimensions,
  parameters: { ...parameters, cfgScale },
}));

export const DEMO_ITERATIONS = [...PROMPT_CHANGES, ...EDIT_CHAIN, ...SETTINGS_SWEEP];
