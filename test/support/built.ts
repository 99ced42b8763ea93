/**
 * Imports with Node itself, which keeps the module from one test file to the next. In Jest's sandbox
 * a large package takes seconds to load, for each file again. Paths start from this folder.
 */
export const importOnce = globalThis.importOutsideSandbox ?? ((specifier) => import(specifier));

/** A module of `dist`, the very one that `startService` runs: `importBuilt('platform/limits.js')`. */
export function importBuilt(path) {
  return importOnce(`../../dist/${path.replace(/^dist\//, '')}`);
}
