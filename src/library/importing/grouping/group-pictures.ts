import { joinByLineage } from './join-by-lineage.js';
import { joinBySubject } from './join-by-subject.js';
import { joinFollowUps } from './join-follow-ups.js';
import { Partition } from './partition.js';
import type { GroupablePicture, Work } from './picture.js';
import { profilesOf } from './profile.js';
import { timelineOf } from './timeline.js';
import { titleOf } from './title.js';

/** Sorts pictures into pieces of work, in the order in which those were begun. */
export function groupPictures<Member extends GroupablePicture>(
  pictures: readonly Member[],
): Work<Member>[] {
  const partition = new Partition(timelineOf(pictures));
  joinByLineage(partition);
  joinBySubject(partition);
  joinFollowUps(partition);

  const sets = partition.sets();
  const titles = profilesOf(sets).map(titleOf);
  return sets.map((entries, at) => ({
    pictures: entries.map(({ picture }) => picture),
    title: titles[at] ?? '',
    sessionId: partition.sessionOf(entries[0]),
  }));
}
