import type { Row } from './rows.js';

export const ROW_HEIGHT = 72;
const MIDDLE = ROW_HEIGHT / 2;

const xOf = (lane: number): number => 12 + lane * 9;

export function Graph({ row, lanes, isCurrent }: { row: Row; lanes: number; isCurrent: boolean }) {
  const { lane, ending, passing, goesOn } = row.lines;
  const x = xOf(lane);
  const strokes = [
    ...passing.map((each) => `M${xOf(each)} 0V${ROW_HEIGHT}`),
    ...ending.map((each) => `M${xOf(each)} 0C${xOf(each)} 24 ${x} 14 ${x} ${MIDDLE}`),
    goesOn ? `M${x} ${MIDDLE}V${ROW_HEIGHT}` : '',
  ];
  return (
    <svg class="graph" width={xOf(lanes) - 1} height={ROW_HEIGHT} aria-hidden>
      <path d={strokes.join('')} />
      {!row.isStrip && <circle cx={x} cy={MIDDLE} r={3.5} data-current={isCurrent} />}
    </svg>
  );
}
