import type { ComponentChildren } from 'preact';
import { isFinal, pathOf } from '../api/request.js';
import type { Page } from '../api/types.js';
import { useData, useWatched } from '../api/use-data.js';
import { Failure, Loading } from '../controls/status.js';
import { useKept } from '../navigation/use-kept.js';

interface Props<Data> {
  path: string;
  query?: Record<string, string>;
  /** Whether the pages follow changes. */
  isWatched?: boolean;
  children: (page: Data, isFirst: boolean) => ComponentChildren;
  /** Given to the pages after the first. */
  after?: { cursor: string; pages: number };
}

const PAGE_SIZE = 36;

/** A page of cards, and on request the pages after it, all in their parent's grid. */
export function PagedCards<Data extends Page<unknown>>(props: Props<Data>) {
  const { path, query, isWatched, children, after } = props;
  const pages = (after?.pages ?? 0) + 1;
  const [wantsMore, setWantsMore] = useKept(`${pathOf(path, { ...query })} ${pages}`, false);
  const pagePath = pathOf(path, { ...query, cursor: after?.cursor, limit: PAGE_SIZE });
  const watched = useWatched<Data>(isWatched ? pagePath : undefined);
  const once = useData<Data>(isWatched ? undefined : pagePath);
  const { error, retry, ...load } = isWatched ? watched : once;
  // New work moves the cursors of later pages, which must not make them blink.
  const data = load.data ?? (after && load.latest);

  if (error && !data) {
    return <Failure message={error.message} retry={isFinal(error) ? undefined : retry} />;
  }
  if (!data) return <Loading what="the library" />;
  return (
    <>
      {children(data, !after)}
      {data.nextCursor &&
        (wantsMore ? (
          <PagedCards {...props} after={{ cursor: data.nextCursor, pages }} />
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
