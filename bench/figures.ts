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

export const short = (value) =>
  value.toLocaleString('en', { maximumSignificantDigits: value < 1 ? 2 : 3 });

export const isMet = (ratio, { most = Infinity, least = 0 }) => ratio <= most && ratio >= least;

export function targetText({ most, least }) {
  if (most !== undefined) return `≤ ${short(most)}`;
  return least === undefined ? '' : `≥ ${short(least)}`;
}

const reported = [];

/**
 * One run's figure beside its baseline, with a target of `most` or `least` for their ratio. `what`
 * and the baseline's name are a row of the final table, so they are the same in every run.
 */
export function report(what, unit, figure, [baseline, theirs], target = {}) {
  const ratio = figure / theirs;
  reported.push({ what, unit, figure, baseline, ratio, target });
  const verdict =
    targetText(target) &&
    `; target ${targetText(target)}: ${isMet(ratio, target) ? 'met' : 'MISSED'}`;
  console.log(
    `  ${what}: ${short(figure)} ${unit}; ${baseline} ${short(theirs)}; ratio ${short(ratio)}${verdict}`,
  );
}

/** What was reported since the last call. */
export const takeReports = () => reported.splice(0);

/** A figure for the log only. */
export function note(what, unit, value) {
  console.log(`  ${what}: ${short(value)} ${unit}`);
}
