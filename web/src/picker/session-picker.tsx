import { useId, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import { formatCount } from '../../../src/platform/text/format-count.js';
import type { Session } from '../api/types.js';
import { keepFocus } from '../controls/use-shortcuts.js';
import { timeAgo } from '../controls/wording.js';
import { folded, newSession, sessionNamed } from './session-names.js';

/** What is in the field. It has an id if it was picked from the list, as two may share a name. */
export type SessionText = Pick<Session, 'name'> & Partial<Pick<Session, 'id'>>;

/** A session to put iterations in, which is made if it is new. */
export type Destination = Pick<Session, 'id' | 'name'>;

interface Props {
  label: string;
  sessions: Session[];
  value: SessionText;
  onChange: (value: SessionText) => void;
}

const MAX_LISTED = 50;

const existing = (sessions: Session[], { id, name }: SessionText): Session | undefined =>
  sessions.find((session) => session.id === id) ?? sessionNamed(sessions, name);

export function destinationOf(sessions: Session[], text: SessionText): Destination | undefined {
  if (text.name.trim() === '') return undefined;
  return existing(sessions, text) ?? newSession(sessions, text.name);
}

const factsOf = ({ iterationCount, erasedCount, updatedAt }: Session): string =>
  `${formatCount(iterationCount - erasedCount, 'iteration')}, ${timeAgo(updatedAt)}`;

/** Finds a session by its name, or names a new one, and says which of the two it is. */
export function SessionPicker({ label, sessions, value, onChange }: Props) {
  const listId = useId();
  const chosen = existing(sessions, value);
  // A choice from the list leaves the list as it was, so that the arrows can go on through it.
  const [search, setSearch] = useState('');
  const listed = sessions
    .filter(({ name }) => folded(name).includes(folded(search)))
    .slice(0, MAX_LISTED);
  const at = listed.findIndex((session) => session === chosen);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const to = at + (event.key === 'ArrowDown' ? 1 : -1);
    if (listed[to]) onChange(listed[to]);
    document.getElementById(`${listId}-${to}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div class="session-picker">
      <label class="labelled">
        {label}
        <input
          class="field"
          role="combobox"
          aria-controls={listId}
          aria-expanded={listed.length > 0}
          aria-activedescendant={at < 0 ? undefined : `${listId}-${at}`}
          placeholder="Find a session, or name a new one"
          autocomplete="off"
          dir="auto"
          maxLength={LIMITS.nameCharacters}
          value={value.name}
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => {
            setSearch(currentTarget.value);
            onChange({ name: currentTarget.value });
          }}
        />
      </label>
      <small class="quiet" aria-live="polite">
        {chosen
          ? `Existing session “${chosen.name}”: ${factsOf(chosen)}.`
          : value.name.trim() && 'New session.'}
      </small>
      <ul id={listId} role="listbox" aria-label="Sessions" hidden={listed.length === 0}>
        {listed.map((session, position) => (
          <li
            key={session.id}
            id={`${listId}-${position}`}
            role="option"
            aria-selected={session === chosen}
            onMouseDown={keepFocus}
            onClick={() => onChange(session)}
          >
            <bdi>{session.name}</bdi>
            <small class="quiet">{factsOf(session)}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
