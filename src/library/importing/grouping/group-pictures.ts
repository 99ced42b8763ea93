import { groupBy } from '../../../platform/collections/group-by.js';
import { joinByLikeness } from './join-by-likeness.js';
import { joinByLineage } from './join-by-lineage.js';
import { meaningsOf, type Embed } from './meanings.js';
import { Partition } from './partition.js';
import type { GroupablePicture, Work } from './picture.js';
import { PromptParser } from './prompt-words.js';
import { rarityAmong } from './rarity.js';
import { Subject } from './subject.js';
import { timelineOf } from './timeline.js';
import { titleOf } from './title.js';

/** Sorts pictures into pieces of work, in the order in which those were begun. */
export async function groupPictures<Member extends GroupablePicture>(
  pictures: readonly Member[],
  embed: Embed,
): Promise<Work<Member>[]> {
  const parser = new PromptParser();
  const partition = new Partition(timelineOf(pictures, parser));
  joinByLineage(partition);
  const descriptions = partition.timeline.filter(({ isDescription }) => isDescription);
  for (const takes of groupBy(descriptions, ({ picture }) => picture.prompt).values()) {
    partition.joinAll(takes);
  }
  await joinByLikeness(partition, await meaningsOf(parser.words.values(), embed));

  const groups = partition.groups();
  const rarity = rarityAmong(groups);
  return groups.map((group) => ({
    pictures: group.map(({ picture }) => picture),
    title: titleOf(group, new Subject(group, rarity, new Map())),
    sessionId: partition.sessionOf(group[0]),
  }));
}
