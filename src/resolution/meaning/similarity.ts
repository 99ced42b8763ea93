/** The cosine of two of the embedder's vectors: 1 for the same meaning, near 0 for unrelated ones. */
export function similarity(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
