import { groupBy } from '../../../platform/collections/group-by.js';
import { mapInSlices } from './in-slices.js';
import { joinByLikeness } from './join-by-likeness.js';
import { joinByLineage } from './join-by-lineage.js';
import { readMeanings, type Embed } from './meanings.js';
import { Partition } from './partition.js';
import type { GroupablePicture, Work } from './picture.js';
import { Profile } from './profile.js';
import { folderOf } from './rarity.js';
import { timelineOf } from './timeline.js';
import { titleOf } from './title.js';

/** Sorts pictures into pieces of work, in the order in which those were begun. */
export async function groupPictures<Member extends GroupablePicture>(
  pictures: readonly Member[],
  embed: Embed,
): Promise<Work<Member>[]> {
  const partition = new Partition(await timelineOf(pictures));
  await readMeanings(partition.timeline, embed);
  joinByLineage(partition);
  const descriptions = partition.timeline.filter(({ isDescription }) => isDescription);
  for (const takes of groupBy(descriptions, ({ prompt }) => prompt).values()) {
    partition.joinAll(takes);
  }
  await joinByLikeness(partition);

  const groups = partition.groups();
  const folder = await folderOf(groups);
  return mapInSlices(groups, (group) => ({
    pictures: group.map(({ picture }) => picture),
    title: titleOf(group, new Profile(group, folder)),
    sessionId: partition.sessionOf(group[0]),
  }));
}
