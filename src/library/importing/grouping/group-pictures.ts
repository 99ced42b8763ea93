import { mapInSlices } from './in-slices.js';
import { joinByLikeness } from './join-by-likeness.js';
import { joinByLineage } from './join-by-lineage.js';
import { type Embed, readMeanings } from './meanings.js';
import { groupsOf } from './partition.js';
import type { GroupablePicture, Work } from './picture.js';
import { folderOf, Profile } from './profile.js';
import { timelineOf } from './timeline.js';
import { titleOf } from './title.js';

/** Sorts pictures into pieces of work, in the order in which those were begun. */
export async function groupPictures<Member extends GroupablePicture>(
  pictures: readonly Member[],
  embed: Embed,
): Promise<Work<Member>[]> {
  const timeline = await timelineOf(pictures);
  await readMeanings(timeline, embed);
  joinByLineage(timeline);
  await joinByLikeness(timeline);

  const groups = groupsOf(timeline);
  const folder = await folderOf(groups);
  return mapInSlices(groups, (group) => ({
    pictures: group.map(({ picture }) => picture as Member),
    title: titleOf(group, new Profile(group, folder)),
    sessionId: group[0].sessionId,
  }));
}
