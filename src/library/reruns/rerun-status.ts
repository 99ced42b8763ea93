// What the commands, the tool and the page say of a rerun. It imports nothing that a browser lacks.
import type { RerunDto } from './rerun.dto.js';

export const isUnderWay = ({ status }: { status: string }): boolean =>
  status === 'queued' || status === 'running';

export function progressText({ runs, status }: RerunDto): string {
  if (status === 'queued') return "Waiting in ComfyUI's queue";
  return `${runs.filter((run) => !isUnderWay(run)).length} of ${runs.length} finished`;
}

export function failuresOf({ runs }: RerunDto): string[] {
  return runs.flatMap(({ error }, at) =>
    error === null ? [] : runs.length > 1 ? `Run ${at + 1}: ${error}` : error,
  );
}

export function outcomeOf(rerun: RerunDto): string[] {
  const { status, runs, parentIndex, actionId } = rerun;
  const results = runs.flatMap(({ indices }) => indices.map((index) => `#${index}`)).join(', ');
  const gave = actionId === null ? `nothing new, only ${results} again` : results;
  return [
    ...(status === 'cancelled' ? ['Cancelled.'] : []),
    ...failuresOf(rerun),
    ...(results ? [`The rerun of #${parentIndex} gave ${gave}.`] : []),
  ];
}
