// References by what happened: "before I added fog", "where I removed the hat".
import type { History } from '../query.js';
import { isUnspaced } from '../tokens.js';
import { describes, plays, type Placed } from './roles.js';
import { is } from './words.js';

export interface FoundHistory {
  history: History;
  /** The words that tell what entered or left. */
  anchor: Placed[];
  /** The words that only say so. */
  used: Placed[];
}

const SETTINGS = ['model', 'sampler', 'lora', 'steps', 'cfg', 'seed'] as const;

const endsClause = (word: Placed): boolean =>
  (plays(word, 'punctuation') && !/^[#~@():"]$/.test(word.text)) ||
  /^[?!]$/.test(word.text) ||
  is(word, 'but');
const tells = (word: Placed): boolean => describes(word) || plays(word, 'filter', 'order');

export function historyIn(words: Placed[]): FoundHistory | undefined {
  const relation = words.findIndex((word, at) => isRelation(word, words, at));
  const at = relation === -1 ? words.findIndex(isEvent) : relation;
  const marker = words[at];
  if (!marker) return undefined;

  const start = words.findLastIndex((word, position) => position < at && endsClause(word)) + 1;
  const stop = words.findIndex((word, position) => position > at && endsClause(word));
  const [before, after] = [
    words.slice(start, at),
    words.slice(at + 1, stop === -1 ? undefined : stop),
  ];
  // In Chinese and Japanese a relation follows what it relates to, as a passive verb does in English.
  const followsAnchor = relation === -1 ? !after.some(tells) : isUnspaced(marker.text);
  const isAsked = relation !== -1 || before.some((word) => plays(word, 'relative', 'picture'));
  // "Did I delete it" and "I lost the fog one" are about the file, not about what is in the picture.
  const isAboutFile = followsAnchor
    ? !before.some(tells) || plays(before.at(-1), 'speaker')
    : after.some((word) => plays(word, 'picture'));
  if (!isAsked && isAboutFile && !isUnspaced(marker.text)) return undefined;
  const opener = before.findLastIndex((word) => plays(word, 'relative'));
  const clause = followsAnchor
    ? [...before.slice(isUnspaced(marker.text) ? 0 : opener + 1), marker]
    : [marker, ...after];
  const verb = clause.find(isEvent);
  const subject = subjectOfChange(words, verb, relation === -1 ? opener + start : relation);
  const predicate = clause.filter((word) => !subject.includes(word));
  const { anchor, replaced, hasLeft } = splitChange(predicate, verb);
  const event = is(verb, 'remove', 'trailingNegation') || hasLeft ? 'left' : 'entered';

  const setting =
    anchor.filter(tells).length === 1 && is(verb, 'change', 'replace')
      ? anchor.find(tells)
      : undefined;
  const field = SETTINGS.find((name) => is(setting, name));
  const way = clause.findLast((word) => is(word, 'raise', 'lower'));
  const direction = way && (is(way, 'raise') ? 'up' : 'down');
  const count = followsAnchor ? undefined : before.slice(-3).find(isDistance);
  const units = count ? before.slice(before.indexOf(count)) : [];
  const distance = Number(count?.value ?? 1);
  const isTold = verb !== undefined || clause.some((word) => plays(word, 'verb', 'auxiliary'));
  const told = verb !== undefined;
  const sure = (isTold || at > 0) && (isAsked || isUnspaced(marker.text) || at <= 1);
  const used = [marker, units, subject, replaced, verb ?? [], (field && setting) ?? []].flat();
  // "Before the second dragon one" is told from one of the matches, as is "after the dragon".
  const isBefore = marker.role === 'before';
  const isCounted = clause.some((word) => plays(word, 'order'));
  if (!isTold && relation !== -1 && (isCounted || !isBefore)) {
    const steps = isBefore ? -distance : distance;
    return { history: { event: 'last', steps, sure, told }, anchor, used };
  }
  const steps = isBefore ? -distance : distance - 1;
  return { history: { event, steps, field, direction, sure, told }, anchor, used };

  function isEvent(word: Placed): boolean {
    if (plays(word, 'event')) return true;
    const lead = words.slice(0, words.indexOf(word));
    // "Where the hat is gone" is a moment, but "the cat, hat gone" only a description.
    return (
      plays(word, 'trailingNegation') &&
      !isUnspaced(word.text) &&
      lead.some((earlier) => plays(earlier, 'relative', 'before'))
    );
  }
}

const isDistance = (word: Placed): boolean => is(word, 'number') && plays(word, 'content');

/** Not so in "the one from before with fog" or "I've seen it before". */
function isRelation(word: Placed, words: Placed[], at: number): boolean {
  if (!plays(word, 'before', 'after')) return false;
  if (isUnspaced(word.text)) return words.slice(0, at).some(tells);
  const next = words[at + 1];
  return !next || !(plays(next, 'link', 'conjunction') || endsClause(next));
}

/** In "where the sword became a spear" the sword is no longer there. */
function subjectOfChange(words: Placed[], verb: Placed | undefined, opener: number): Placed[] {
  if (!verb || !is(verb, 'change', 'replace')) return [];
  const at = words.indexOf(verb);
  const subject = words.slice(opener + 1, at);
  const isTold =
    plays(words[opener], 'relative', 'before', 'after') && words.slice(at + 1).some(tells);
  return isTold && !subject.some((word) => plays(word, 'speaker')) ? subject.filter(describes) : [];
}

/** In "from A to B" and "replaced A with B", B entered. With no B, A left. */
function splitChange(
  clause: Placed[],
  verb?: Placed,
): { anchor: Placed[]; replaced: Placed[]; hasLeft: boolean } {
  const from = clause.findIndex((word) => word.text === 'from');
  const start = is(verb, 'replace') ? 0 : is(verb, 'change') ? from : -1;
  if (start === -1) return { anchor: clause, replaced: [], hasLeft: false };
  const to = clause.findIndex((word, at) => at > start && is(word, 'to'));
  if (to === -1) return { anchor: clause, replaced: [], hasLeft: true };
  return { anchor: clause.slice(to), replaced: clause.slice(start, to), hasLeft: false };
}
