import { mapInSlices } from './in-slices.js';
import { oddsOf, type OpenWork } from './odds.js';
import { canJoin, groupsOf, join } from './partition.js';
import { folderOf, Profile } from './profile.js';
import { mayBeInstruction } from './prompt-words.js';
import type { Entry, Group } from './timeline.js';

/** The log odds that each round asks for. The surest joins go first, and pool their evidence. */
const ROUNDS = [6, 3, 1.5, 0, 0];
/** An instruction or a picture without a prompt is seldom a work of its own. */
const FOLLOW_UP_ODDS = { sure: -6, likely: -1 };
/** A group is compared with the latest works, and with the last to have had one of its main terms. */
const [RECENT_WORKS, MAIN_TERMS] = [32, 6];

/** Merges the groups that describe something into works, then gives each follow-up to a work. */
export async function joinByLikeness(timeline: Entry[]): Promise<void> {
  for (const odds of ROUNDS) {
    await joinToEarlier(timeline, groupsOf(timeline).filter(isDescribed), () => odds);
  }

  const groups = groupsOf(timeline);
  const unsure = new Set(groups.filter(isLoneInstruction));
  for (const entry of [...unsure].flat()) entry.isDescription = false;
  await joinToEarlier(timeline, groups, (group) => {
    if (isDescribed(group)) return Infinity;
    return unsure.has(group) ? FOLLOW_UP_ODDS.likely : FOLLOW_UP_ODDS.sure;
  });
}

/** Joins each group to the earlier one that it best goes on with, if the odds are as needed. */
async function joinToEarlier(
  timeline: Entry[],
  groups: Group[],
  oddsNeeded: (group: Group) => number,
): Promise<void> {
  const folder = await folderOf(groups.filter(isDescribed));
  const groupOf = new Map(groups.flatMap((group) => group.map((entry) => [entry, group])));
  const works = new Map<Group, OpenWork>();
  const byTerm = new Map<string, OpenWork>();
  let recent: OpenWork[] = [];

  const begin = (group: Group): OpenWork => {
    const [first] = group;
    const describedUntil = group.findLast(({ isDescription }) => isDescription)?.position ?? -1;
    const profile = new Profile(group, folder);
    const own: OpenWork = { group, profile, describedUntil, passed: 0, latest: first };
    const terms = [...profile.terms.keys()].slice(0, MAIN_TERMS);
    const namesakes = terms.flatMap((term) => byTerm.get(term) ?? []);

    let best = { work: own, odds: oddsNeeded(group) };
    for (const work of best.odds === Infinity ? [] : new Set([...recent, ...namesakes])) {
      // After a pause, nothing ties a picture without a prompt to a work.
      const isCutOff = terms.length === 0 && work.latest.sitting !== first.sitting;
      if (isCutOff || !canJoin(first, work.latest)) continue;
      const odds = oddsOf(own, work, folder);
      if (odds > best.odds) best = { work, odds };
    }
    join(first, best.work.latest);
    // A description stays a candidate for this round, so that a drifting work is joined link by link.
    const work = isDescribed(group) ? own : best.work;
    if (work !== own) work.latestFollowUp = profile;
    works.set(group, work);
    for (const term of terms) byTerm.set(term, work);
    return work;
  };

  await mapInSlices(timeline, (entry) => {
    const group = groupOf.get(entry);
    if (!group) return;
    const work = works.get(group) ?? begin(group);
    work.latest = entry;
    work.passed++;
    recent = [work, ...recent.filter((other) => other !== work)].slice(0, RECENT_WORKS);
  });
}

function isDescribed(group: Group): boolean {
  return group.some(({ isDescription }) => isDescription);
}

/** No other prompt is like it, so what could be a description is taken for an instruction. */
function isLoneInstruction(group: Group): boolean {
  const [{ isDescription, prompt, picture }] = group;
  const isLone = group.every((entry) => entry.prompt === prompt);
  if (!isLone || !isDescription || picture.inputs.length > 0) return false;
  return mayBeInstruction(prompt.phrases, picture.parameters);
}
