import { groupBy } from '../src/common/group-by.js';
import { isMet, median, short, targetText } from './figures.js';

/** Where a target is not met yet, the worst ratio that was measured, so that it gets no worse. */
const GATES = {};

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
