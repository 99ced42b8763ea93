import { posix } from 'node:path';
import { isMaskedCopy, type NamedInput } from '../../../generators/provenance.js';
import { groupBy } from '../../../platform/collections/group-by.js';
import { join, joinAll } from './partition.js';
import type { GroupablePicture } from './picture.js';
import type { Entry } from './timeline.js';

const stemOf = ({ path }: GroupablePicture): string => posix.parse(path).name;

/** Joins what is known to belong together: a session, copies, an edit and its source, and takes. */
export function joinByLineage(timeline: Entry[]): void {
  for (const [sessionId, entries] of groupBy(timeline, ({ picture }) => picture.sessionId)) {
    if (sessionId !== undefined) joinAll(entries);
  }

  const byHash = groupBy(timeline, ({ picture }) => picture.imageHash);
  const byName = groupBy(timeline, ({ picture }) => posix.basename(picture.path).normalize());
  const prompted = timeline.filter(({ prompt }) => prompt.terms.size > 0);
  const byStem = groupBy(prompted, ({ picture }) => stemOf(picture));
  const find = ({ imageHash, fileName }: NamedInput): Entry | undefined => {
    const named = fileName === null ? [] : (byName.get(fileName.normalize()) ?? []);
    const hashed = imageHash === null ? undefined : byHash.get(imageHash)?.[0];
    return hashed ?? (named.length === 1 ? named[0] : undefined);
  };

  // An upscaler that records nothing still names its file after the source: `a_001-x4.png`.
  const findSourceByName = ({ prompt, picture }: Entry): Entry | undefined => {
    if (prompt.terms.size > 0) return undefined;
    const stem = stemOf(picture);
    const ends = [...stem.matchAll(/(?<=\d_?)[\s._-]|$/g)].map(({ index }) => index).reverse();
    const sameNamed = ends.map((end) => byStem.get(stem.slice(0, end))).find(Boolean);
    return sameNamed?.length === 1 ? sameNamed[0] : undefined;
  };

  const firstUses = new Map<string, Entry>();
  for (const entry of timeline) {
    const { imageHash, inputs } = entry.picture;
    const copy = imageHash === null ? undefined : byHash.get(imageHash)?.[0];
    if (copy) join(entry, copy);

    // One pose or style picture serves many works, so it counts only where the prompt says nothing.
    const input =
      inputs.find(({ role }) => role === 'source') ??
      (entry.isDescription ? undefined : inputs.find(({ role }) => role === 'reference'));
    const source = input ? find(input) : findSourceByName(entry);
    if (source) join(entry, source);
    // Its prompt describes only the patch, so it is placed as an instruction is.
    else if (input && isMaskedCopy(input)) entry.isDescription = false;
    else if (input?.imageHash) {
      // A picture from outside, such as a photograph: its first use stands in for it.
      const first = firstUses.get(input.imageHash) ?? entry;
      firstUses.set(input.imageHash, first);
      join(entry, first);
      first.isDescription ||= first.prompt.terms.size > 0;
    }
  }

  const descriptions = timeline.filter(({ isDescription }) => isDescription);
  for (const takes of groupBy(descriptions, ({ prompt }) => prompt).values()) joinAll(takes);
}
