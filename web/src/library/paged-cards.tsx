import type { ComponentChildren } from 'preact';
import { isPermanentError } from '../api/api-error.js';
import { withQuery } from '../api/request.js';
import type { Page } from '../api/types.js';
import { useLiveData } from '../api/use-data.js';
import { Button } from '../controls/button.js';
import { Failure, Loading } from '../controls/status.js';
import { usePersistentState } from '../navigation/use-persistent-state.js';

interface Props<Data> {
  path: string;
  query?: Record<string, string | undefined>;
  children: (page: Data, isFirst: boolean) => ComponentChildren;
  /** For a later page: its cursor, and how many pages come before it. */
  after?: { cursor: string; pages: number };
}

const PAGE_SIZE = 36;

/** A page of cards, and on request the pages after it, all in their parent's grid. */
export function PagedCards<Data extends Page<unknown>>(props: Props<Data>) {
  const { path, query, children, after } = props;
  const pages = (after?.pages ?? 0) + 1;
  const [wantsMore, setWantsMore] = usePersistentState(
    `${withQuery(path, { ...query })} ${pages}`,
    false,
  );
  const pagePath = withQuery(path, { ...query, cursor: after?.cursor, limit: PAGE_SIZE });
  const { error, retry, ...load } = useLiveData<Data>(pagePath);
  // New work changes the cursor of a later page, which keeps its old cards while it reloads.
  const data = load.data ?? (after && load.latest);

  if (error && !data) {
    return <Failure message={error.message} retry={isPermanentError(error) ? undefined : retry} />;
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
            <Button label="Show more" onClick={() => setWantsMore(true)} />
          </div>
        ))}
    </>
  );
}
