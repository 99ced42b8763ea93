const CHANNELS = 3;
/** Edges weaker than this, in levels of 255, count for little: compression makes such ones. */
const FAINT_EDGE = 3;
/** A root mean square difference of this many levels halves the similarity. */
const FAR_TONE = 32;

/**
 * How alike two square pictures of the same side are, from 0 to 1. Edges carry most of it, since
 * unrelated pictures often share their tones, but never their edges.
 */
export function similarity(a: Uint8Array, b: Uint8Array, side: number): number {
  const row = side * CHANNELS;
  let [tone, edgeDifference, edgeStrength] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const [here, there] = [a[at] ?? 0, b[at] ?? 0];
    tone += (here - there) ** 2;
    for (let step = CHANNELS; step <= row; step += Math.max(1, row - CHANNELS)) {
      const edgeHere = (a[at + step] ?? here) - here;
      const edgeThere = (b[at + step] ?? there) - there;
      edgeDifference += (edgeHere - edgeThere) ** 2;
      edgeStrength += edgeHere ** 2 + edgeThere ** 2;
    }
  }
  const edges = 1 - edgeDifference / (edgeStrength + a.length * FAINT_EDGE ** 2);
  return Math.max(0, edges) / (1 + tone / a.length / FAR_TONE ** 2);
}
