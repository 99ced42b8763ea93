import { useCallback, useEffect, useMemo } from 'preact/hooks';
import { checkImageSize } from '../../../src/platform/limits.js';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { callApi, SEARCH, withQuery } from '../api/request.js';
import { useLiveLoad } from '../api/use-data.js';
import { Failure, Loading } from '../controls/status.js';
import { HitCards, type Hit } from './hit-cards.js';

const LIMIT = 24;
/** A copy of a picture scores above `copy`, and an unrelated picture below `unrelated`. */
const SIMILARITY = { copy: 0.8, unrelated: 0.3 };

const pictures = new Map<string, File>();

/** Keeps the file in memory and returns a key for the URL, so that Back can find it. */
export function keepPicture(file: File): string {
  const name = Date.now().toString(36);
  pictures.set(name, file);
  return name;
}

function verdict([best]: Hit[]): string {
  if (!best) return 'Nothing in the library looks like it.';
  return (best.similarity ?? 0) > SIMILARITY.copy
    ? 'Found. The most alike come first.'
    : 'No copy of it was found, but these look somewhat like it.';
}

function Results({ file }: { file: File }) {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const { data, error, retry } = useLiveLoad(
    useCallback(
      async (signal: AbortSignal) => {
        checkImageSize(file.size);
        const body = new FormData();
        body.append('image', file);
        const path = withQuery(`${SEARCH}/image`, { limit: LIMIT });
        return callApi<{ items: Hit[]; pending: number }>(path, { method: 'POST', body, signal });
      },
      [file],
    ),
  );
  if (error) return <Failure message={error.message} retry={retry} />;
  if (!data) return <Loading what="the pictures like it" />;
  const hits = data.items.filter(({ similarity = 0 }) => similarity >= SIMILARITY.unrelated);
  return (
    <>
      <div class="sought">
        <span class="thumbnail">
          <img src={url} alt="" draggable={false} />
        </span>
        <p role="status">
          <b dir="auto">{file.name}</b>
          <br />
          <span class="quiet">
            {verdict(hits)}
            {data.pending > 0 &&
              ` ${formatCount(data.pending, 'picture')} could not be looked at yet.`}
          </span>
        </p>
      </div>
      <HitCards hits={hits} />
    </>
  );
}

export function PictureResults({ like }: { like: string }) {
  const file = pictures.get(like);
  if (file) return <Results file={file} />;
  return <p class="status">Drop a picture on the search box to find it.</p>;
}
