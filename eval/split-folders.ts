import { groupBy } from '../src/platform/collections/group-by.js';
import { groupPictures } from '../src/library/importing/grouping/group-pictures.js';
import type { Embed } from '../src/library/importing/grouping/meanings.js';
import type { GroupablePicture } from '../src/library/importing/grouping/picture.js';

export interface Iteration {
  prompt: string;
  negativePrompt?: string;
  parameters: GroupablePicture['parameters'];
  dimensions: { width: number; height: number };
  operation?: GroupablePicture['operation'];
  parentIndex?: number | null;
}

export interface LabelledWork {
  name: string;
  iterations: Iteration[];
}

export interface FolderKind {
  works: number;
  /** Shared by the prompts of all works, of every other work, or of none. */
  boilerplate: 'all' | 'half' | 'none';
  /** Whether each work keeps its own settings, or all have one model and size, and random seeds. */
  settings: 'own' | 'same';
  /** Whether an edit's file says that it is one, and names its source. */
  lineage: boolean;
  /** Whether each work is finished before the next is begun. */
  sequential?: boolean;
}

const BOILERPLATE = [
  ['masterpiece, best quality, ultra detailed, ', ', sharp focus, 8k'],
  [
    '',
    ', highly detailed, trending on artstation, by greg rutkowski and alphonse mucha, golden hour',
  ],
  ['cinematic film still of ', ', shot on kodak portra 400, anamorphic, rim light, teal and amber'],
  [
    'zxq_v2 storybook gouache, hand made paper, ',
    ', whimsical, cosy nostalgic mood, earthy pigments',
  ],
];

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Some of the works in one folder: one to four pictures of one, then of another, a minute apart. */
export function interleave(
  all: readonly LabelledWork[],
  kind: FolderKind,
  random: () => number,
): (GroupablePicture & { work: string })[] {
  const below = (limit: number): number => Math.floor(random() * limit);
  const pool = [...all];
  const style = BOILERPLATE[below(BOILERPLATE.length)];
  const queues = Array.from({ length: Math.min(kind.works, all.length) }, (_, at) => {
    const [{ name, iterations }] = pool.splice(below(pool.length), 1);
    const isStyled = kind.boilerplate === 'all' || (kind.boilerplate === 'half' && at % 2 === 0);
    return iterations.map((iteration, index) => {
      const isEdit = iteration.operation === 'edit';
      const isLinked = isEdit && kind.lineage;
      const source = `${name}/${iteration.parentIndex ?? index - 1}`;
      return {
        ...iteration,
        work: name,
        parameters: { negativePrompt: iteration.negativePrompt ?? null, ...iteration.parameters },
        imageHash: `${name}/${index}`,
        prompt: isStyled && !isEdit ? style.join(iteration.prompt) : iteration.prompt,
        operation: isLinked ? ('edit' as const) : ('generate' as const),
        inputs: isLinked ? [{ role: 'source' as const, fileName: null, imageHash: source }] : [],
        ...(kind.settings === 'same' && {
          parameters: { model: 'sdxl', steps: 30, cfgScale: 7, seed: below(2 ** 32) },
          dimensions: { width: 1024, height: 1024 },
        }),
      };
    });
  });

  const folder: (typeof queues)[number] = [];
  for (let last; queues.some((queue) => queue.length > 0);) {
    const others = queues.filter((queue) => queue.length > 0 && queue !== last);
    last = others[below(others.length)] ?? last;
    folder.push(...last.splice(0, kind.sequential ? Infinity : 1 + below(4)));
  }
  return folder.map((picture, at) => ({
    ...picture,
    path: `ComfyUI_${String(at).padStart(5, '0')}_.png`,
    timestamp: new Date(Date.UTC(2026, 2, 14, 18, at)),
  }));
}

/** Groups each picture as it arrives and never regroups it, as `watch` does. */
export async function groupOneByOne<Member extends GroupablePicture>(
  pictures: readonly Member[],
  embed: Embed,
): Promise<Member[][]> {
  const placed: Member[] = [];
  for (const [at, picture] of pictures.entries()) {
    const works = await groupPictures([...placed, picture], embed);
    const work = works.find((one) => one.pictures.includes(picture));
    placed.push({ ...picture, sessionId: work?.sessionId ?? String(at) });
  }
  return [...groupBy(placed, ({ sessionId }) => sessionId).values()];
}

/** Counts the pairs that were put together, that belong together, and both. */
export function countPairs(groups: readonly (readonly string[])[]) {
  const pairsIn = (labels: readonly string[]): number => {
    const seen = new Map<string, number>();
    let pairs = 0;
    for (const label of labels) {
      pairs += seen.get(label) ?? 0;
      seen.set(label, (seen.get(label) ?? 0) + 1);
    }
    return pairs;
  };
  return {
    grouped: groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0),
    belonging: pairsIn(groups.flat()),
    right: groups.reduce((sum, labels) => sum + pairsIn(labels), 0),
  };
}
