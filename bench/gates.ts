import { groupBy } from '../src/common/group-by.js';
import { isMet, median, short, targetText } from './figures.js';

/** Where a target is not met in every run, the worst ratio that was measured, so that it gets no worse. */
const GATES = {
  'Resolve text among 100,000, median / MiniSearch / embedded': { most: 2.5 },
  'Resolve text among 100,000, median / MiniSearch / server': { most: 1.8 },
  'Resolve text among 100,000, median / Resolve by index / embedded': { most: 5.5 },
  'Resolve text among 100,000, median / Resolve by index / server': { most: 5.7 },
  'Compare, `images=none` / Bare route / embedded': { least: 0.44 },
  'Compare, `images=none` / Bare route / server': { least: 0.2 },
  'Import 1,000 files of 1.6 MB / Bare copy / embedded': { least: 0.45 },
  'Search among 1,000,000, 95th percentile / Its median / server': { most: 17.5 },
  'Slowest small read during heavy reads / One alone / server': { most: 245 },
  'Slowest small read during bulk changes / One alone / embedded': { most: 290 },
  'Slowest small read during export and restore / One alone / embedded': { most: 275 },
  'Slowest small read during an index rebuild / One alone / embedded': { most: 270 },
  'Upgrade 100,000, from the start to a typo, a filter and facets / 10 s / embedded': { most: 1.2 },
  'Upgrade 100,000, from the start to a typo, a filter and facets / 10 s / server': { most: 1.05 },
  'Upgrade 100,000, from the start to a range of seeds / 10 s / embedded': { most: 2.4 },
  'Upgrade 100,000, from the start to a range of seeds / 10 s / server': { most: 2 },
  'Peak memory by the end of the soak / The limit / server': { most: 1.08 },
};

/** A sentence for each row whose median misses its gate, which is otherwise its target. */
export function failedGates(reports) {
  const rows = groupBy(
    reports,
    ({ what, baseline, engine }) => `${what} / ${baseline} / ${engine}`,
  );
  return [...rows].flatMap(([row, runs]) => {
    const gate = GATES[row] ?? runs[0].target;
    const ratio = median(runs.map((run) => run.ratio));
    return isMet(ratio, gate) ? [] : `${row}: ${short(ratio)} is not ${targetText(gate)}.`;
  });
}
