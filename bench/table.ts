import { groupBy } from '../src/platform/collections/group-by.js';
import { isMet, median, short, targetText } from './figures.js';

/** The Markdown table of docs/benchmarks.md: medians over the runs, and each ratio's range. */
export function tableOf(reports, engines) {
  const titles = engines.flatMap((engine) => [engine[0].toUpperCase() + engine.slice(1), 'Ratio']);
  const rows = [...groupBy(reports, ({ what, baseline }) => `${what}\n${baseline}`).values()].map(
    (row) => [
      row[0].what,
      row[0].baseline,
      [...new Set(row.map(({ target }) => targetText(target)))].join('; '),
      ...engines.flatMap((engine) => cellsOf(row.filter((report) => report.engine === engine))),
    ],
  );
  return [
    ['Work', 'Baseline', 'Target', ...titles],
    ['---', '---', '---', ...titles.map(() => '--:')],
    ...rows.map(([what, ...cells], at) => [what === rows[at - 1]?.[0] ? '' : what, ...cells]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function cellsOf(runs) {
  if (runs.length === 0) return ['', ''];
  const [{ unit, target }] = runs;
  const ratios = runs.map(({ ratio }) => ratio);
  const typical = median(ratios);
  const ratio = isMet(typical, target) ? short(typical) : `**${short(typical)}**`;
  const spread = `(${short(Math.min(...ratios))}–${short(Math.max(...ratios))})`;
  return [
    `${short(median(runs.map(({ figure }) => figure)))} ${unit}`,
    runs.length > 1 ? `${ratio} ${spread}` : ratio,
  ];
}
