/** A module of `dist`, the very one that `startService` runs: `importBuilt('common/limits.js')`. */
export function importBuilt(path) {
  const specifier = `../../dist/${path.replace(/^dist\//, '')}`;
  return globalThis.importOutsideSandbox(specifier);
}
