import { useLayoutEffect } from 'preact/hooks';

/**
 * Starts a new screen at its top, and takes Back to where the page was scrolled. The browser's own
 * restoration gives up before the screen's content has loaded.
 */
export function useScrollRestoration(screen: string): void {
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [screen]);

  useLayoutEffect(() => {
    const positions = new Map<string, number>();
    let wanted: number | undefined;
    const restore = (): void => {
      if (wanted !== undefined) scrollTo(0, wanted);
    };
    const listening = new AbortController();
    const listen = (type: string, listener: () => void): void =>
      addEventListener(type, listener, { signal: listening.signal, passive: true });

    history.scrollRestoration = 'manual';
    listen('scroll', () => {
      if (wanted === undefined || Math.abs(scrollY - wanted) < 1) wanted = undefined;
      if (wanted === undefined) positions.set(location.href, scrollY);
    });
    listen('popstate', () => {
      wanted = positions.get(location.href) ?? 0;
      requestAnimationFrame(restore);
    });
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      listen(type, () => (wanted = undefined));
    const observer = new ResizeObserver(restore);
    observer.observe(document.body);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
