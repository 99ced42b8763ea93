import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { pathOf } from '../api/request.js';
import type { Page } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { Failure, Loading } from '../controls/status.js';

interface Props<Item> {
  path: string;
  q?: string;
  cursor?: string;
  version?: string;
  card: (item: Item) => ComponentChildren;
  empty: ComponentChildren;
}

/** A page of cards, and on request the pages after it, all in their parent's grid. */
export function PagedCards<Item>(props: Props<Item>) {
  const { path, q, cursor, version, card, empty } = props;
  const [wantsMore, setWantsMore] = useState(false);
  const { data, error, retry } = useData<Page<Item>>(
    pathOf(path, { q, cursor, limit: 36 }),
    version,
  );
  if (error) return <Failure message={error.message} retry={retry} />;
  if (!data) return <Loading what="the library" />;
  return (
    <>
      {data.items.length === 0 && !cursor ? empty : data.items.map(card)}
      {data.nextCursor &&
        (wantsMore ? (
          <PagedCards {...props} cursor={data.nextCursor} />
        ) : (
          <div class="status">
            <button type="button" class="button" onClick={() => setWantsMore(true)}>
              Show more
            </button>
          </div>
        ))}
    </>
  );
}
