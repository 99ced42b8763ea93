import { TimeSlice } from '../../../platform/concurrency/time-slice.js';
import type { Meanings } from './meanings.js';
import type { Group, Partition } from './partition.js';
import { mayBeInstruction } from './prompt-words.js';
import { MAX_RARITY, rarityAmong, type Rarity } from './rarity.js';
import { Subject } from './subject.js';
import type { Entry } from './timeline.js';
import { traitEvidence } from './traits.js';

/** What each sign counts for, roughly in log odds. A follow-up is an instruction, or has no prompt. */
const WEIGHTS = {
  description: { words: 8, meaning: 4, traits: 1.4, adjacent: 1, inEdits: 0, goesOnLater: -1.5 },
  followUp: { words: 3, meaning: 4, traits: 2.5, adjacent: 0.6, inEdits: 1, goesOnLater: -1.5 },
};
/** The score that joins a group to a work. A follow-up is seldom a work of its own. */
const NEEDED = { description: 3.8, followUp: -3, likelyFollowUp: 0 };
/** The surest joins go first, and show which words are boilerplate. Follow-ups go last. */
const ROUNDS = [{ margin: 3 }, { margin: 0 }, { margin: 0, withFollowUps: true }];
/** The fewer groups there are, the likelier any two of them are to be one work. */
const FEW_GROUPS_BONUS = 0.75;
/** A group is compared with the latest works, and with the last to have had one of its main terms. */
const [RECENT_WORKS, MAIN_TERMS] = [32, 6];
/** Unrelated prompts share about this much, by their style. */
const CHANCE_WORDS = 0.05;
const SUBJECTS_PER_WORK = 5;

/** A work as far as the timeline has been read. */
interface OpenWork {
  subjects: Subject[];
  latest: Entry;
  /** The position of its last description, which may still be ahead. */
  describedUntil: number;
}

/** Joins each group to the earlier work that it best goes on with, if there is one. */
export async function joinByLikeness(partition: Partition, meanings: Meanings): Promise<void> {
  const slice = new TimeSlice();
  for (const { margin, withFollowUps } of ROUNDS) {
    const groups = partition.groups();
    const unsure = withFollowUps ? groups.filter(isLoneInstruction) : [];
    for (const entry of unsure.flat()) entry.isDescription = false;
    const described = groups.filter((group) => lastDescriptionOf(group) >= 0);
    const bonus = FEW_GROUPS_BONUS * Math.max(0, MAX_RARITY - Math.log(described.length + 1));
    const turns = new Map<Entry, [Group, number]>();
    const ask = (some: Group[], score: number): void => {
      for (const group of some) turns.set(group[0], [group, score]);
    };
    ask(withFollowUps ? groups : [], NEEDED.followUp);
    ask(unsure, NEEDED.likelyFollowUp);
    ask(described, NEEDED.description + margin - bonus);

    const works = new OpenWorks(partition, rarityAmong(described), meanings);
    for (const entry of partition.timeline) {
      const turn = turns.get(entry);
      if (turn) works.place(...turn);
      works.advanceTo(entry);
      await slice.yieldIfSpent();
    }
  }
}

/** No other prompt is like it, so what could be a description is taken for an instruction. */
function isLoneInstruction(group: Group): boolean {
  const [{ isDescription, phrases, picture }] = group;
  const isLone = group.every((entry) => entry.phrases === phrases);
  if (!isLone || !isDescription || picture.inputs.length > 0) return false;
  return mayBeInstruction(phrases, picture.parameters);
}

function lastDescriptionOf(group: Group): number {
  return group.findLast(({ isDescription }) => isDescription)?.position ?? -1;
}

class OpenWorks {
  /** By the position of their first picture. */
  private readonly all = new Map<number, OpenWork>();
  private readonly byTerm = new Map<string, OpenWork>();
  private recent: OpenWork[] = [];

  constructor(
    private readonly partition: Partition,
    private readonly rarity: Rarity,
    private readonly meanings: Meanings,
  ) {}

  /** The group begins a work of its own unless one scores more than `needed`. */
  place(group: Group, needed: number): void {
    const [first] = group;
    const subject = new Subject(group, this.rarity, this.meanings);
    const describedUntil = lastDescriptionOf(group);
    const weights = describedUntil < 0 ? WEIGHTS.followUp : WEIGHTS.description;
    const terms = [...subject.terms.keys()].slice(0, MAIN_TERMS);
    const namesakes = terms.flatMap((term) => this.byTerm.get(term) ?? []);

    let work: OpenWork = { subjects: [], latest: first, describedUntil };
    let best = needed;
    for (const candidate of new Set([...this.recent, ...namesakes])) {
      const score = this.score(first, subject, candidate, weights);
      if (score > best) [work, best] = [candidate, score];
    }
    this.partition.join(first, work.latest);
    // The first subject stays, as it is what a chain of edits is about.
    if (work.subjects.push(subject) > SUBJECTS_PER_WORK) work.subjects.splice(1, 1);
    work.describedUntil = Math.max(work.describedUntil, describedUntil);
    this.all.set(this.partition.find(first), work);
    for (const term of terms) this.byTerm.set(term, work);
  }

  advanceTo(entry: Entry): void {
    const work = this.all.get(this.partition.find(entry));
    if (!work) return;
    work.latest = entry;
    this.recent = [work, ...this.recent.filter((other) => other !== work)].slice(0, RECENT_WORKS);
  }

  private score(
    entry: Entry,
    subject: Subject,
    { subjects, latest, describedUntil }: OpenWork,
    weights: typeof WEIGHTS.description,
  ): number {
    const isOneSitting = latest.sitting === entry.sitting;
    // After a pause, nothing ties a picture without a prompt to a work.
    if (!this.partition.canJoin(entry, latest) || (entry.terms.size === 0 && !isOneSitting)) {
      return -Infinity;
    }
    const words = Math.max(...subjects.map((other) => subject.sharedWords(other)));
    // Shared words are shared meaning too, also where the model is missing or does not know them.
    const meaning = Math.max(words, ...subjects.map((other) => subject.sharedMeaning(other)));
    return (
      // The root makes the first shared words count most.
      weights.words * Math.sqrt(Math.max(0, words - CHANCE_WORDS)) +
      weights.meaning * meaning +
      weights.traits * traitEvidence(latest.traits, entry.traits, this.rarity) +
      weights.adjacent * Number(isOneSitting && latest.position === entry.position - 1) +
      weights.inEdits * Number(!latest.isDescription) +
      weights.goesOnLater * Number(describedUntil > entry.position)
    );
  }
}
