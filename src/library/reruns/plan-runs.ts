import type { Slot, StoredGraph } from '../../generators/rewriting/stored-graph.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import type { JsonObject } from '../../platform/text/json.js';
import { InputFinder, isScalar, leavesOf, type Scalar } from './input-finder.js';

export const MAX_RUNS = 16;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** The JSON text that one run writes into each slot. */
export type RunValues = (readonly [Slot, string])[];

/** One run for each combination of the values. Those of the last name vary fastest. */
export async function planRuns(graph: StoredGraph, changes: JsonObject): Promise<RunValues[]> {
  const lists = leavesOf(changes).map(([name, given]) => {
    const values = Array.isArray(given) ? given : [given];
    if (values.length > 0 && values.every(isScalar)) return { name, values };
    throw invalid(`${name} must be a text, a number, true or false, or a list of those.`);
  });
  const count = lists.reduce((product, { values }) => product * values.length, 1);
  if (count > MAX_RUNS)
    throw invalid(`These lists make ${count} runs; a sweep may have up to ${MAX_RUNS}.`);

  const finder = new InputFinder(graph);
  const namesByInput = new Map<string, string>();
  let runs: RunValues[] = [[]];
  for (const { name, values } of lists) {
    const slot = await finder.find(name);
    for (const key of slot.inputs.map(({ id, name }) => `${id} ${name}`)) {
      const other = namesByInput.get(key);
      if (other) throw invalid(`${other} and ${name} are one value in the graph; give only one.`);
      namesByInput.set(key, name);
    }
    runs = runs.flatMap((run) =>
      values.map((value) => [...run, [slot, jsonFor(slot, name, value)] as const]),
    );
  }
  return runs;
}

/** A value takes the type of the one that it replaces, so a seed past 2^53 can be given as text. */
function jsonFor({ type }: Slot, name: string, value: Scalar): string {
  if (type === 'string') return JSON.stringify(String(value));
  const text = String(value).trim();
  if (type === 'number' ? JSON_NUMBER.test(text) : /^(?:true|false)$/.test(text)) return text;
  throw invalid(`${name} must be ${type === 'number' ? 'a number' : 'true or false'}.`);
}
