import type { Line, Row } from './rows.js';

export const ROW_HEIGHT = 72;
const MIDDLE = ROW_HEIGHT / 2;

/** A short line that ends in an arrowhead. */
const CUT = 'v16m-3-4l3 4l3-4';

const xOf = (lane: number): number => 12 + lane * 9;

export function Graph({ row, lanes, isCurrent }: { row: Row; lanes: number; isCurrent: boolean }) {
  const { dot, ending, passing, leaving } = row.lines;
  const x = xOf(dot ?? 0);
  const width = xOf(lanes) - 1;
  const stroke = ({ isGuess }: Line, path: string) => (
    <path key={path} d={path} data-guess={isGuess} />
  );
  const onward = (lane: number): string =>
    `C${x} ${ROW_HEIGHT - 14} ${xOf(lane)} ${ROW_HEIGHT - 24} ${xOf(lane)} ${ROW_HEIGHT}`;
  return (
    <svg class="graph" width={width} height={ROW_HEIGHT} aria-hidden>
      {passing.map((line) => stroke(line, `M${xOf(line.lane)} 0V${ROW_HEIGHT}`))}
      {ending.map((line) =>
        stroke(line, `M${xOf(line.lane)} 0C${xOf(line.lane)} 24 ${x} 14 ${x} ${MIDDLE}`),
      )}
      {leaving && stroke(leaving, `M${x} ${MIDDLE}${leaving.isCut ? CUT : onward(leaving.lane)}`)}
      {dot !== undefined && row.isStrip && (
        <path class="pointer" d={`M${x} ${MIDDLE}H${width + 5}`} />
      )}
      {dot !== undefined && <circle cx={x} cy={MIDDLE} r={3.5} data-current={isCurrent} />}
    </svg>
  );
}
