import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readGeneration, type Generation } from '../src/formats/read-generation.js';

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

/** Reads every file listed in the folder's `expected.json`, and says whether all were right. */
export async function evaluate(folder: string): Promise<boolean> {
  const listed = JSON.parse(await readFile(join(folder, 'expected.json'), 'utf8')) as Expected[];
  const results: Result[] = [];
  for (const expected of listed) {
    const actual = scoredValues(readGeneration(await readFile(join(folder, expected.file))));
    const wrong = FIELDS.filter(
      (field) => field in expected && !accepted(expected, field).includes(actual[field]),
    );
    for (const field of wrong) {
      console.log(
        `${expected.file}: ${field} is ${JSON.stringify(actual[field])}, not ${JSON.stringify(expected[field])}`,
      );
    }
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
