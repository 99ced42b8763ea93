// Pinned to 1.5, which has no types: 1.6 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number, options?: { shared?: boolean }): boolean;
  export function unlock(fd: number): void;
}
