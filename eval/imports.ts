import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readGeneration, type Generation } from '../src/generators/read-generation.js';

const FIELDS = [
  'generator',
  'prompt',
  'negativePrompt',
  'seed',
  'steps',
  'cfgScale',
  'sampler',
] as const;
type Field = (typeof FIELDS)[number];

/** A field that is left out is not scored. A null prompt means a file without metadata. */
type Expected = Partial<Record<Field, string | number | null>> & {
  file: string;
  generator: string;
  promptAlternatives?: string[];
};

interface Result {
  expected: Expected;
  wrong: Field[];
}

/** A file that stands for one situation, with the values that matter in it. */
interface Case {
  file: string;
  expect: Pick<Generation, 'prompt' | 'parameters'>;
}

/** Reads every file listed in the folder's `expected.json`, and says whether all were right. */
export async function evaluate(folder: string): Promise<boolean> {
  const listed = JSON.parse(await readFile(join(folder, 'expected.json'), 'utf8')) as
    Expected[] | Case[];
  return areCases(listed) ? evaluateCases(folder, listed) : evaluateGenerators(folder, listed);
}

const areCases = (listed: Expected[] | Case[]): listed is Case[] =>
  listed.some((entry) => 'expect' in entry);

async function read(folder: string, file: string): Promise<Generation> {
  return readGeneration(await readFile(join(folder, file)), [], file);
}

async function evaluateCases(folder: string, cases: Case[]): Promise<boolean> {
  let right = 0;
  for (const { file, expect } of cases) {
    const { prompt, parameters } = await read(folder, file);
    const actual: Record<string, unknown> = { ...parameters, prompt };
    const wrong = Object.entries({ ...expect.parameters, prompt: expect.prompt }).filter(
      ([field, value]) => !isDeepStrictEqual(actual[field], value),
    );
    for (const [field, value] of wrong) reportMiss(file, field, actual[field], value);
    if (wrong.length === 0) right++;
  }
  console.log(`${right}/${cases.length} files are read rightly.`);
  return right === cases.length;
}

function reportMiss(file: string, field: string, actual: unknown, expected: unknown): void {
  console.log(`${file}: ${field} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

async function evaluateGenerators(folder: string, listed: Expected[]): Promise<boolean> {
  const results: Result[] = [];
  for (const expected of listed) {
    const actual = scoredValues(await read(folder, expected.file));
    const wrong = FIELDS.filter(
      (field) => field in expected && !accepted(expected, field).includes(actual[field]),
    );
    for (const field of wrong) reportMiss(expected.file, field, actual[field], expected[field]);
    results.push({ expected, wrong });
  }

  const generators = [...new Set(listed.map(({ generator }) => generator))];
  const rows = generators.map((name) => [
    name,
    row(results.filter(({ expected }) => expected.generator === name)),
  ]);
  console.table({ ...Object.fromEntries(rows), all: row(results) });
  return results.length > 0 && results.every(({ wrong }) => wrong.length === 0);
}

function scoredValues({ generator, prompt, parameters }: Generation): Record<string, unknown> {
  return {
    ...parameters,
    generator: generator ?? 'none',
    prompt: generator === null && prompt === '' ? null : prompt,
    seed: parameters.seed?.toString(),
  };
}

function accepted(expected: Expected, field: Field): unknown[] {
  return [expected[field], ...(field === 'prompt' ? (expected.promptAlternatives ?? []) : [])];
}

function row(results: Result[]): Record<string, string> {
  const share = (scored: Result[], isRight: (result: Result) => boolean): string =>
    scored.length === 0 ? '-' : `${scored.filter(isRight).length}/${scored.length}`;
  const cells = FIELDS.map((field) => [
    field,
    share(
      results.filter(({ expected }) => field in expected),
      ({ wrong }) => !wrong.includes(field),
    ),
  ]);
  return { files: share(results, ({ wrong }) => wrong.length === 0), ...Object.fromEntries(cells) };
}
