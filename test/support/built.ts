/** A module of `dist`, the very one that `startService` runs: `importBuilt('platform/common/limits.js')`. */
export function importBuilt(path) {
  const specifier = `../../dist/${path.replace(/^dist\//, '')}`;
  return globalThis.importOutsideSandbox(specifier);
}
