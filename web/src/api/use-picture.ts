import { LRUCache } from 'lru-cache';
import { useCallback } from 'preact/hooks';
import { NO_PICTURE, type PictureState } from '../viewer/layer.js';
import { imagePath } from './paths.js';
import { pause } from './pause.js';
import { noAnswer, request } from './request.js';
import type { Iteration } from './types.js';
import { useLoad } from './use-load.js';

/** Rows that scroll past within this time send no request. */
const DEBOUNCE_MS = 60;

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
  const { path = '', content = '', isOriginal } = source ?? {};
  const loaded = blobUrls.get(content);
  const load = useCallback(
    async (signal: AbortSignal) => {
      await pause(DEBOUNCE_MS);
      const blob = await (await request(path, { signal })).blob().catch(noAnswer);
      const url = URL.createObjectURL(blob);
      const size = isOriginal ? await measure(url) : undefined;
      if (blobUrls.has(content)) URL.revokeObjectURL(url);
      else blobUrls.set(content, { url, size }, { size: blob.size || 1 });
    },
    [path, content, isOriginal],
  );
  const { error } = useLoad(source && !loaded ? load : undefined);
  return source ? (loaded ?? { missingReason: error?.message }) : NO_PICTURE;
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
