export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The milliseconds that `work` takes for each item, one after another. */
export async function timesOf(items, work) {
  const times = [];
  for (const item of items) times.push(await timed(() => work(item)));
  return times;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[
    Math.min(values.length - 1, Math.floor(values.length * share))
  ];
}

export const median = (values) => percentile(values, 0.5);

export const range = (count) => Array.from({ length: count }, (_, turn) => turn);

const short = (value) => Number(value.toPrecision(3)).toLocaleString('en');

/** One figure beside its baseline, with their ratio and whether that is within `most` or `least`. */
export function report(what, unit, ours, [baseline, theirs], { most, least } = {}) {
  const ratio = ours / theirs;
  const isMet = most === undefined ? ratio >= least : ratio <= most;
  const target = most === undefined ? `at least ${least}` : `at most ${short(most)}`;
  const verdict =
    (most ?? least) === undefined ? '' : `; target ${target}: ${isMet ? 'met' : 'MISSED'}`;
  console.log(
    `  ${what}: ${short(ours)} ${unit}; ${baseline} ${short(theirs)}; ratio ${short(ratio)}${verdict}`,
  );
}

export function note(what, unit, value) {
  console.log(`  ${what}: ${short(value)} ${unit}`);
}
