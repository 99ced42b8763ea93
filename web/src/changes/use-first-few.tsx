import { useState } from 'preact/hooks';

/** Two generators share few settings, and the whole list would bury what stands below it. */
const FEW = 8;

/** The first few items of a list, and for a longer list the button that shows them all. */
export function useFirstFew<Item>(items: Item[]) {
  const [showsAll, setShowsAll] = useState(false);
  return {
    shown: showsAll ? items : items.slice(0, FEW),
    showAllButton: items.length > FEW && (
      <button type="button" class="show-all" onClick={() => setShowsAll(!showsAll)}>
        {showsAll ? 'Show fewer' : `Show all ${items.length}`}
      </button>
    ),
  };
}
