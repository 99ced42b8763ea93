import { similarity } from '../../../resolution/meaning/similarity.js';
import { countEach } from './in-slices.js';
import { sumOf } from './meanings.js';
import type { Group } from './timeline.js';

/** Keeps the cost of a comparison the same however large a group grows. */
const MAX_TERMS = 64;
/** Style words, and words late in a prompt, weigh less than this. */
const SUBJECT_WEIGHT = 0.4;
/** Past this, a large folder would make every coincidence look like proof. */
export const MAX_RARITY = 3.5;

/** The groups that a group is set against. */
export interface Folder {
  size: number;
  /** How surprising it is to have a term or a trait's value: its inverse document frequency. */
  rarity: (key: string) => number;
}

/**
 * Counts groups, not pictures: a subject stays rare however often it is rendered, while boilerplate
 * shows itself by turning up in group after group.
 */
export async function folderOf(groups: readonly Group[]): Promise<Folder> {
  const counts = await countEach(groups, (group) =>
    group.flatMap(({ prompt, traits }) => [...prompt.terms.keys(), ...traits]),
  );
  const size = Math.max(groups.length, 1);
  return {
    size,
    rarity: (key) => Math.min(Math.log((size + 1) / (counts.get(key) ?? 1)), MAX_RARITY),
  };
}

/** What a group's prompts have between them, set against the other groups of the folder. */
export class Profile {
  /** What it is about: a TF-IDF vector of length 1, heaviest first. */
  readonly terms: Map<string, number>;
  /** How it is worded: for each term, its rarity times the share of the prompts that use it. */
  private readonly habits: Map<string, number>;
  private readonly meaning?: Float32Array;

  constructor(group: Group, { size, rarity }: Folder) {
    // Instructions are worded alike whatever they change, so they count only where there is nothing else.
    const described = group.filter(({ isDescription }) => isDescription);
    const telling = described.length > 0 ? described : group;
    // Over different prompts, so that a batch of eight counts once.
    const prompts = [...new Set(telling.map(({ prompt }) => prompt))];
    const squares = new Map<string, number>();
    const shares = new Map<string, number>();
    for (const { terms } of prompts) {
      for (const [term, weight] of terms) {
        squares.set(term, (squares.get(term) ?? 0) + weight ** 2);
        shares.set(term, (shares.get(term) ?? 0) + 1 / prompts.length);
      }
    }
    const terms = heaviest(squares, (term, square) => Math.sqrt(square) * rarity(term));
    const length = Math.hypot(...terms.values());
    for (const [term, weight] of terms) terms.set(term, weight / length);
    this.terms = terms;
    // In a small folder even what every group has is somewhat rare. That counts only for a subject.
    const leastRarity = Math.log((size + 1) / size);
    this.habits = heaviest(shares, (term, share) => {
      const isSubject = (squares.get(term) ?? 0) / prompts.length > SUBJECT_WEIGHT ** 2;
      return share * (rarity(term) - (isSubject ? 0 : leastRarity));
    });
    this.meaning = sumOf(prompts.flatMap(({ meaning }) => meaning ?? []));
  }

  /** A cosine: 1 for the same words, and 0 for none in common. */
  sharedWords(other: Profile): number {
    let sum = 0;
    for (const [term, weight] of this.terms) sum += weight * (other.terms.get(term) ?? 0);
    return sum;
  }

  sharedHabits(other: Profile): number {
    let sum = 0;
    for (const [term, weight] of this.habits) sum += Math.min(weight, other.habits.get(term) ?? 0);
    return sum;
  }

  /** Also a cosine, if the model has read both. */
  sharedMeaning({ meaning }: Profile): number | undefined {
    return meaning && this.meaning && similarity(this.meaning, meaning);
  }
}

function heaviest(
  values: Map<string, number>,
  weigh: (term: string, value: number) => number,
): Map<string, number> {
  const weights = [...values].map(([term, value]) => [term, weigh(term, value)] as const);
  return new Map(weights.sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS));
}
