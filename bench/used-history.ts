// What the benchmark libraries hold: seeded, so that a suite can tell what is at any index.
import { range } from './figures.js';
import { pick, promptAt, randomFrom } from './prompts.js';

export const MODELS = range(12).map((at) => `model-${at}`);
export const LORAS = range(60).map((at) => `style-${at}`);
export const SAMPLERS = ['euler', 'euler_ancestral', 'dpmpp_2m', 'dpmpp_sde', 'ddim', 'uni_pc'];
export const START = Date.UTC(2025, 0);

const SIZES = [
  [1024, 1024],
  [832, 1216],
  [1216, 832],
  [1344, 768],
  [512, 512],
];
const NEGATIVE = 'lowres, blurry, bad anatomy, extra fingers, watermark, text, jpeg artifacts';
const INSTRUCTIONS = ['add', 'remove the', 'make it', 'change the background to'];
/** Of every thousand iterations, these are ComfyUI files. The rest have no picture. */
const hasGraph = (index) => index % 1000 >= 500 && index % 1000 < 510;

/** The first items are the likeliest, as favourite models are. */
const favourite = (items, random) => items[Math.floor(items.length * random() ** 3)];
const phraseOf = (prompts, random) =>
  pick(pick(prompts, random).split(','), random).trim().split(' ').slice(0, 4).join(' ');

/**
 * The drafts of one session. An idea is tried, varied, branched from and edited, alone or in
 * batches. `erased`, `label` and `hasGraph` say what the filler does beyond recording a draft.
 */
export function usedHistory(prompts, size, session = 0) {
  const random = randomFrom(1000 + session);
  const drafts = [];
  let time = START + session * 86_400_000;
  for (let idea = session * 211; drafts.length < size; idea++) {
    const first = drafts.length;
    let recipe = newRecipe(prompts, idea, random);
    do {
      const isBranch = drafts.length > first + 1 && random() < 0.3;
      const latest = drafts.length === 0 ? null : drafts.length - 1;
      const parentIndex = isBranch ? first + Math.floor(random() * (latest - first)) : latest;
      const isEdit = drafts.length > first && random() < 0.15;
      const seed = Math.floor(random() * 2 ** 32);
      time += random() < 0.01 ? 8 * 3_600_000 : 20_000 + Math.floor(random() * 100_000);
      for (const offset of range(!isEdit && random() < 0.2 ? 4 : 1)) {
        drafts.push({
          ...recipe,
          ...(isEdit && editOf(prompts, random)),
          ...curationOf(drafts.length, size, random),
          parameters: { ...recipe.parameters, seed: seed + offset },
          timestamp: new Date(time + offset),
          parentIndex,
          source: { generator: 'comfyui', fileName: `ComfyUI_${drafts.length}_.png` },
          image: null,
          hasGraph: hasGraph(drafts.length),
        });
      }
      recipe = varied(recipe, prompts, random);
    } while (random() < 0.5);
  }
  return drafts.slice(0, size);
}

/** The indices that are not erased. */
export const liveIndices = (history) =>
  history.flatMap(({ erased }, index) => (erased ? [] : index));

function newRecipe(prompts, idea, random) {
  const [width, height] = favourite(SIZES, random);
  const chance = random();
  // One prompt in 50 is about 1,500 characters long, and one in 1,000 about 8,000.
  const extra = chance < 0.001 ? 60 : chance < 0.02 ? 10 : 0;
  const loras = range(random() < 0.4 ? 1 + Math.floor(random() * 3) : 0).map(() => ({
    name: favourite(LORAS, random),
    weight: pick([0.4, 0.6, 0.8, 1], random),
  }));
  return {
    prompt: [promptAt(prompts, idea), ...range(extra).map(() => pick(prompts, random))].join(', '),
    dimensions: { width, height },
    parameters: {
      negativePrompt: NEGATIVE,
      steps: pick([20, 25, 30, 40], random),
      cfgScale: pick([3.5, 5, 7, 7.5], random),
      sampler: favourite(SAMPLERS, random),
      scheduler: favourite(['karras', 'normal', 'simple'], random),
      model: favourite(MODELS, random),
      ...(loras.length > 0 && { loras }),
    },
  };
}

function varied(recipe, prompts, random) {
  if (random() < 0.6) {
    return { ...recipe, prompt: `${recipe.prompt}, ${phraseOf(prompts, random)}` };
  }
  const change = random() < 0.5 ? { cfgScale: 6 } : { model: pick(MODELS, random) };
  return { ...recipe, parameters: { ...recipe.parameters, ...change } };
}

function editOf(prompts, random) {
  return random() < 0.3
    ? { operation: 'upscale', prompt: '', dimensions: { width: 2048, height: 2048 } }
    : { operation: 'edit', prompt: `${pick(INSTRUCTIONS, random)} ${phraseOf(prompts, random)}` };
}

function curationOf(index, size, random) {
  // Single erasures, and a run of 100 in every 10,000. The ends stay, for suites to point at.
  const isInRun = index % 10_000 >= 7000 && index % 10_000 < 7100;
  const erased = (random() < 0.03 || isInRun) && index > 1 && index < size - 1;
  return {
    erased,
    rating: random() < 0.1 ? pick([-1, 3, 4, 4, 5], random) : 0,
    note: random() < 0.01 ? 'Keep this one for the cover.' : null,
    label: index % 500 === 1 && !erased ? `keeper-${index}` : undefined,
  };
}
