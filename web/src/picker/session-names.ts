import { LIMITS } from '../../../src/platform/limits.js';
import type { Session } from '../api/types.js';

type Named = Pick<Session, 'id' | 'name'>;

const MAX_ID_STEM = 100;

export const folded = (name: string): string =>
  name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** The session that a text names: by its name as written, else in any case, else by its id. */
export function sessionNamed<Found extends Named>(
  sessions: Found[],
  text: string,
): Found | undefined {
  return (
    sessions.find(({ name }) => name === text.trim()) ??
    sessions.find(({ name }) => folded(name) === folded(text)) ??
    sessions.find(({ id }) => folded(id) === folded(text))
  );
}

/** In a `session:` filter an id comes first, as it is what the page itself writes there. */
export const sessionWritten = <Found extends Named>(sessions: Found[], text: string) =>
  sessions.find(({ id }) => id === text) ?? sessionNamed(sessions, text);

function firstFree(stem: string, separator: string, isTaken: (text: string) => boolean): string {
  let text = stem;
  for (let number = 2; isTaken(text); number++) text = `${stem}${separator}${number}`;
  return text;
}

/** `output`, or `output 2` if that names a session already. */
export const freeName = (sessions: Named[], name: string): string =>
  firstFree(name, ' ', (text) => sessionNamed(sessions, text) !== undefined);

/** A new session of any name. Its id is as much of the name as an id can hold, and is not taken. */
export function newSession(sessions: Named[], typed: string): Named {
  const name = typed.trim().slice(0, LIMITS.nameCharacters).toWellFormed();
  const stem = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[._-]+|-+$/g, '')
    .slice(0, MAX_ID_STEM);
  const ids = new Set(sessions.map(({ id }) => folded(id)));
  return { name, id: firstFree(stem || 'session', '-', (id) => ids.has(folded(id))) };
}
