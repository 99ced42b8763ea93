import { LRUCache } from 'lru-cache';
import { useEffect, useState } from 'preact/hooks';
import { NO_PICTURE, type PictureState } from '../viewer/layer.js';
import { imagePath } from './paths.js';
import { isTransientError, request } from './request.js';
import type { Iteration } from './types.js';
import { asError } from './use-load.js';

/** Rows that scroll past within this time send no request. */
const DEBOUNCE_MS = 60;
const RETRY_MS = { first: 2000, longest: 30_000 };

interface CachedPicture extends PictureState {
  url: string;
}

interface Source {
  path: string;
  /** The cache key. A path would not do, as a session's id can be used again. */
  content: string;
  isOriginal?: boolean;
}

const blobUrls = new LRUCache<string, CachedPicture>({
  max: 2000,
  maxSize: 400 * 1024 * 1024,
  dispose: ({ url }) => URL.revokeObjectURL(url),
});

function measure(url: string): Promise<PictureState['size']> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = () => resolve(undefined);
    image.src = url;
  });
}

export function usePicture(source: Source | undefined): PictureState {
  const { path, content = '', isOriginal } = source ?? {};
  const [outcome, setOutcome] = useState<{ content: string; missingReason?: string }>();
  const loaded = blobUrls.get(content);

  useEffect(() => {
    if (loaded || !path) return undefined;
    const controller = new AbortController();
    const load = async (retryMs: number): Promise<void> => {
      try {
        const blob = await (await request(path, { signal: controller.signal })).blob();
        const url = URL.createObjectURL(blob);
        const size = isOriginal ? await measure(url) : undefined;
        if (blobUrls.has(content)) URL.revokeObjectURL(url);
        else blobUrls.set(content, { url, size }, { size: blob.size || 1 });
        setOutcome({ content });
      } catch (cause) {
        if (controller.signal.aborted) return;
        setOutcome({ content, missingReason: asError(cause).message });
        if (!isTransientError(cause)) return;
        timer = setTimeout(() => void load(Math.min(2 * retryMs, RETRY_MS.longest)), retryMs);
      }
    };
    let timer = setTimeout(() => void load(RETRY_MS.first), DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [path, content, isOriginal, loaded]);

  if (!source) return NO_PICTURE;
  return (
    loaded ?? { missingReason: outcome?.content === content ? outcome.missingReason : undefined }
  );
}

export type ImageRef = Pick<Iteration, 'index' | 'imageHash'>;

/** The original, or with `maxSize` a preview. */
export function useImage(sessionId: string, iteration?: ImageRef, maxSize?: number): PictureState {
  return usePicture(
    iteration?.imageHash
      ? {
          path: imagePath(sessionId, iteration.index, maxSize),
          content: `${iteration.imageHash} ${maxSize ?? 'original'}`,
          isOriginal: maxSize === undefined,
        }
      : undefined,
  );
}
