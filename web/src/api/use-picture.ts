import { LRUCache } from 'lru-cache';
import { useEffect, useState } from 'preact/hooks';
import { NO_PICTURE, type Picture } from '../viewer/layer.js';
import { imagePath } from './paths.js';
import { isPassing, request } from './request.js';
import type { Iteration } from './types.js';
import { asError } from './use-load.js';

/** Rows that only fly past while scrolling ask for nothing. */
const SETTLE_MS = 60;
const RETRY_MS = { first: 2000, longest: 30_000 };

const blobUrls = new LRUCache<string, string>({
  max: 2000,
  maxSize: 400 * 1024 * 1024,
  dispose: (url) => URL.revokeObjectURL(url),
});

/** `content` names the bytes, which a path does not: a session's id can be used again. */
export function usePicture(source: { path: string; content: string } | undefined): Picture {
  const { path, content = '' } = source ?? {};
  const [outcome, setOutcome] = useState<{ content: string; absence?: string }>();
  const url = blobUrls.get(content);

  useEffect(() => {
    if (url || !path) return undefined;
    const controller = new AbortController();
    const load = async (retryMs: number): Promise<void> => {
      try {
        const blob = await (await request(path, { signal: controller.signal })).blob();
        if (!blobUrls.has(content)) {
          blobUrls.set(content, URL.createObjectURL(blob), { size: blob.size || 1 });
        }
        setOutcome({ content });
      } catch (cause) {
        if (controller.signal.aborted) return;
        setOutcome({ content, absence: asError(cause).message });
        if (!isPassing(cause)) return;
        timer = setTimeout(() => void load(Math.min(2 * retryMs, RETRY_MS.longest)), retryMs);
      }
    };
    let timer = setTimeout(() => void load(RETRY_MS.first), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [path, content, url]);

  if (!source) return NO_PICTURE;
  return { url, absence: outcome?.content === content ? outcome.absence : undefined };
}

export type Pictured = Pick<Iteration, 'index' | 'imageHash'>;

/** The original, or with `maxSize` a preview. */
export function useImage(sessionId: string, iteration?: Pictured, maxSize?: number): Picture {
  return usePicture(
    iteration?.imageHash
      ? {
          path: imagePath(sessionId, iteration.index, maxSize),
          content: `${iteration.imageHash} ${maxSize ?? 'original'}`,
        }
      : undefined,
  );
}
