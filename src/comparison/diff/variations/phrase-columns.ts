import { clipLine } from '../format-values.js';
import { publicText } from '../private-values.js';
import { Alignment } from '../prompt/alignment.js';
import { segmentsOf } from '../prompt/segments.js';
import { isVarying, type Column } from './column.js';

/** Text of the first prompt that other prompts hold too, and where it starts in each of them. */
interface SharedRun {
  starts: number[];
  length: number;
}

/** Prompts that differ in more places are listed as one thing. */
const MAX_PLACES = 6;
const MAX_NAMED_PHRASES = 4;
const WITHIN_PUNCTUATION = /[^\s,，、.。;|].*[^\s,，、.。;|]|[^\s,，、.。;|]/su;

/**
 * A column for each place at which the prompts differ, named after what stands there:
 * `prompt: cat | dog`. So a word that was swept is one axis, whatever the number of its values.
 */
export function phraseColumns(field: string, prompts: string[]): Column[] {
  const whole = { name: field, values: prompts.map((prompt) => prompt || null) };
  if (!isVarying(whole)) return [];
  const [first = ''] = prompts;
  const textOf = ({ starts: [start = 0], length }: SharedRun): string =>
    first.slice(start, start + length);
  // Two changes with only a space or a short word between them count as one.
  const runs = sharedRuns(prompts).filter(
    (run) => run.starts.every((start) => start === 0) || /\S{3}|[^\w\s]/u.test(textOf(run)),
  );
  const places = [...runs, undefined]
    .map((next, at) => textsBetween(prompts, runs[at - 1], next))
    .filter((texts) => new Set(texts).size > 1);
  const sharesWords = runs.some((run) => /[\p{L}\p{N}]/u.test(textOf(run)));
  if (!sharesWords || places.length === 0) return [whole];
  if (places.length > MAX_PLACES) {
    const values = prompts.map((_, at) => places.flatMap((texts) => texts[at] ?? []).join(' … '));
    return [{ name: field, values }];
  }
  return places.map((values) => ({ name: `${field}: ${alternativesIn(values)}`, values }));
}

function alternativesIn(values: (string | null)[]): string {
  const phrases = [...new Set(values.filter((value) => value !== null))];
  const names = phrases.slice(0, MAX_NAMED_PHRASES).map((phrase) => clipLine(publicText(phrase)));
  return [...names, ...(phrases.length > names.length ? ['…'] : [])].join(' | ');
}

function textsBetween(prompts: string[], after?: SharedRun, before?: SharedRun): (string | null)[] {
  return prompts.map((prompt, at) => {
    const start = after ? (after.starts[at] ?? 0) + after.length : 0;
    return WITHIN_PUNCTUATION.exec(prompt.slice(start, before?.starts[at]))?.[0] ?? null;
  });
}

/** What all the prompts hold, in order. */
function sharedRuns([first = '', ...others]: string[]): SharedRun[] {
  return others.reduce(
    (runs, other) => intersect(runs, runsOfPair(first, other)),
    [{ starts: [0], length: first.length }],
  );
}

function runsOfPair(first: string, other: string): SharedRun[] {
  const runs: SharedRun[] = [];
  let [inFirst, inOther] = [0, 0];
  for (const { op, text } of segmentsOf(new Alignment(first, other))) {
    if (op === 'equal') runs.push({ starts: [inFirst, inOther], length: text.length });
    if (op !== 'added') inFirst += text.length;
    if (op !== 'removed') inOther += text.length;
  }
  return runs;
}

/** Both lists are in the order of the first prompt. */
function intersect(runs: SharedRun[], pairRuns: SharedRun[]): SharedRun[] {
  const common: SharedRun[] = [];
  for (let i = 0, j = 0; ;) {
    const [run, pair] = [runs[i], pairRuns[j]];
    if (!run || !pair) return common;
    const [[runStart = 0], [pairStart = 0, otherStart = 0]] = [run.starts, pair.starts];
    const [runEnd, pairEnd] = [runStart + run.length, pairStart + pair.length];
    const [start, end] = [Math.max(runStart, pairStart), Math.min(runEnd, pairEnd)];
    if (start < end) {
      const starts = run.starts.map((each) => each + start - runStart);
      common.push({ starts: [...starts, otherStart + start - pairStart], length: end - start });
    }
    if (runEnd <= pairEnd) i++;
    else j++;
  }
}
