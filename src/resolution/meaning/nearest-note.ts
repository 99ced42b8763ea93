import type { Query } from '../parse/query.js';
import { hasRole, is } from '../parse/word.js';
import type { Vocabulary } from '../plan/names-in-query.js';
import { contradicts, isInNote, notedIn, withNote } from '../plan/notes.js';
import { holds, type Scope } from '../rank/scope.js';
import { WEAK_SCORE } from '../text/weights.js';
import type { Meant } from './meaning.service.js';
import { filtersOf } from './sought.js';
import { closeness, type Vectors } from './vectors.service.js';

const MAX_NOTES = 50;
const MAX_CHARACTERS = 200;

/** The note nearest to all that a query says. It or its prompt has each word that any prompt has. */
export async function nearestNote(
  query: Query,
  vocabulary: Vocabulary,
  scope: Scope,
  vectors: Vectors,
): Promise<Meant | undefined> {
  const words = query.words.filter((word) => !hasRole(word, 'filter', 'order'));
  const said = words
    .filter((word) => is(word, 'open'))
    .map(({ text }) => text)
    .join(' ');
  const known = words.filter(
    (word) => hasRole(word, 'content') && vocabulary.weightOf(word) > WEAK_SCORE,
  );
  const noted = said ? await notedIn(await scope.where(filtersOf(query)), MAX_NOTES) : [];
  let best: Meant | undefined;
  for (const entry of noted) {
    if (!known.every((word) => holds(entry, word) || isInNote(entry, word))) continue;
    if (contradicts(query, entry)) continue;
    const phrase = entry.note?.slice(0, MAX_CHARACTERS) ?? '';
    const [sought, own] = [await vectors.ofText(said), await vectors.ofText(phrase)];
    const score = sought && own ? closeness(sought, own) : 0;
    if (score > (best?.score ?? 0))
      best = {
        score,
        said,
        phrase,
        nearest: [],
        query: withNote(query, entry.note ?? '', words, true),
      };
  }
  return best;
}
