import { FolderInput, StickyNote, Trash2, Undo2, X } from 'lucide-preact';
import { takeBackLast } from '../activity/undo.js';
import { Button } from '../controls/button.js';
import { IconButton } from '../controls/icon-button.js';
import { keepFocus, useShortcuts } from '../controls/use-shortcuts.js';
import { MAX_MANY } from '../many/iteration-ids.js';
import { RatingInput, REJECTED, STARS } from '../session/rating-input.js';
import { notify } from '../shell/notices.js';
import { indicesOf, type Culling } from './use-culling.js';
import type { GridSelection } from './use-grid-selection.js';

export type Command = 'note' | 'move';

interface Props {
  selection: GridSelection;
  culling: Culling;
  onCommand: (command: Command) => void;
  onOpen: () => void;
}

/** What can be done to the selection, by button and by key. */
export function CommandBar({ selection, culling, onCommand, onOpen }: Props) {
  const { targets, selected } = selection;
  const [first] = targets;
  const rating = first && targets.every((each) => each.rating === first.rating) ? first.rating : 0;

  const rate = (to: number): void => notify(culling.annotate(indicesOf(targets), { rating: to }));
  const erase = (): void => notify(culling.erase(indicesOf(targets)));
  const undo = (): void => notify(takeBackLast('undo'));
  useShortcuts({
    u: undo,
    Escape: () => selection.select([]),
    ...(first && {
      ...Object.fromEntries([0, ...STARS].map((stars) => [stars, () => rate(stars)])),
      x: () => rate(rating === REJECTED ? 0 : REJECTED),
      n: () => onCommand('note'),
      m: () => onCommand('move'),
      c: onOpen,
      Enter: onOpen,
      Delete: erase,
      Backspace: erase,
    }),
  });

  return (
    <div class="command-bar" role="group" aria-label="Selection" onMouseDown={keepFocus}>
      <b class="command-subject" role="status">
        {selected.length > 0
          ? `${selected.length.toLocaleString('en')} selected`
          : first
            ? `#${first.index}`
            : 'Click a picture'}
        {selected.length > 0 && (
          <IconButton icon={X} label="Select none (Esc)" onClick={() => selection.select([])} />
        )}
      </b>
      {first && <RatingInput rating={rating} onRate={rate} />}
      <div class="commands">
        <IconButton icon={Undo2} label="Undo (u)" onClick={undo} />
        <IconButton
          icon={StickyNote}
          label="Note (n)"
          disabled={!first}
          onClick={() => onCommand('note')}
        />
        <IconButton
          icon={FolderInput}
          label="Move to another session (m)"
          disabled={!first}
          onClick={() => onCommand('move')}
        />
        <IconButton icon={Trash2} label="Erase (Delete)" disabled={!first} onClick={erase} />
      </div>
      <p class="grid-hints">
        <span>
          <kbd>Space</kbd> selects
        </span>
        <span>
          <kbd>1</kbd>–<kbd>5</kbd> rate
        </span>
        <span>
          <kbd>x</kbd> rejects
        </span>
        <span>
          <kbd>Enter</kbd> opens or compares
        </span>
      </p>
      <Button
        kind="primary"
        label={
          targets.length > MAX_MANY
            ? `Compare up to ${MAX_MANY}`
            : targets.length > 1
              ? `Compare ${targets.length}`
              : 'Open'
        }
        disabled={!first || targets.length > MAX_MANY}
        onClick={onOpen}
      />
    </div>
  );
}
