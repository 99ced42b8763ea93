import { readFile } from 'node:fs/promises';
import { groupPictures } from '../src/library/importing/grouping/group-pictures.js';
import type { Embed } from '../src/library/importing/grouping/meanings.js';
import { WITH_MODEL } from '../test/support/model.js';
import { spawnService } from '../test/support/service.js';
import {
  countPairs,
  type FolderKind,
  groupOneByOne,
  interleave,
  type LabelledWork,
  seededRandom,
} from './split-folders.js';

const TARGET = { precision: 0.9, recall: 0.8 };
const WORKS_PER_CELL = 240;

interface Row extends Omit<FolderKind, 'works'> {
  label: string;
  isGated?: boolean;
  oneByOne?: boolean;
  noModel?: boolean;
}

const USUAL = { boilerplate: 'none', settings: 'own', lineage: false } as const;
const ROWS: Row[] = [
  { ...USUAL, label: 'Edits name their sources', lineage: true, isGated: true },
  { ...USUAL, label: 'Edits are unmarked', isGated: true },
  { ...USUAL, label: 'Style shared by all', boilerplate: 'all', isGated: true },
  { ...USUAL, label: 'Style shared by half', boilerplate: 'half' },
  { ...USUAL, label: 'Same settings, sources named', settings: 'same', lineage: true },
  { ...USUAL, label: 'Same settings, edits unmarked', settings: 'same' },
  { ...USUAL, label: 'One work after another', sequential: true },
  { ...USUAL, label: 'One picture at a time', oneByOne: true },
  { ...USUAL, label: 'Edits are unmarked, no model', noModel: true },
];

/** Mixes the file's sessions into flat folders, and says whether they were told apart well enough. */
export async function evaluate(path: string): Promise<boolean> {
  const { sessions } = JSON.parse(await readFile(path, 'utf8')) as { sessions: LabelledWork[] };
  const service = await spawnService({ env: WITH_MODEL });
  const vectors = new Map<string, Float32Array>();
  const embed: Embed = async (texts) => {
    for (const text of texts.filter((each) => !vectors.has(each))) {
      const [vector] = (await service.post('/text-vectors', { texts: [text] })).data;
      if (!vector) throw new Error('The model is missing; run `pentimento model install`.');
      vectors.set(text, Float32Array.from(vector));
    }
    return texts.map((text) => vectors.get(text));
  };
  return printTable(sessions, embed).finally(() => service.stop());
}

async function printTable(sessions: LabelledWork[], embed: Embed): Promise<boolean> {
  const sizes = [...new Set([3, 6, sessions.length])].filter((size) => size <= sessions.length);
  const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

  let holds = true;
  const table: Record<string, Record<string, string>> = {};
  for (const row of ROWS) {
    table[row.label] = {};
    for (const works of sizes) {
      const { precision, recall } = await measure(
        sessions,
        { ...row, works },
        row.noModel ? async () => [] : embed,
      );
      const misses = row.isGated && !(precision >= TARGET.precision && recall >= TARGET.recall);
      table[row.label][`${works} works`] =
        `${percent(precision)} / ${percent(recall)}${misses ? ' MISSED' : ''}`;
      holds &&= !misses;
    }
  }
  console.log('Pair precision / recall');
  console.table(table);
  return holds;
}

async function measure(sessions: LabelledWork[], kind: Row & FolderKind, embed: Embed) {
  const { oneByOne } = kind;
  const random = seededRandom(1_000_003 * kind.works);
  const total = { grouped: 0, belonging: 0, right: 0 };
  for (let works = 0; works < WORKS_PER_CELL / (oneByOne ? 4 : 1); works += kind.works) {
    const folder = interleave(sessions, kind, random);
    const groups = oneByOne
      ? await groupOneByOne(folder, embed)
      : (await groupPictures(folder, embed)).map(({ pictures }) => pictures);
    const pairs = countPairs(groups.map((group) => group.map(({ work }) => work)));
    for (const key of ['grouped', 'belonging', 'right'] as const) total[key] += pairs[key];
  }
  return { precision: total.right / total.grouped, recall: total.right / total.belonging };
}
