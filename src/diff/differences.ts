import type { JsonValue } from '../common/json.js';
import { writeChange, type Change } from './change-line.js';
import { diffParameters } from './parameter-diff.js';
import {
  diffPrompts,
  findEdits,
  listEdits,
  type PromptDetail,
  type PromptDiff,
} from './prompt-diff.js';
import { changedNegativePrompts, isSameSize, type Recipe } from './recipe.js';
import { warningsFor, type PictureLikeness } from './warnings.js';

interface FromTo<T> {
  from: T;
  to: T;
}

export interface Differences {
  promptChanged: boolean;
  promptDiff: PromptDiff;
  dimensionsChanged: boolean;
  dimensionsDetail: { width: FromTo<number>; height: FromTo<number> };
  parametersChanged: boolean;
  parametersDetail: Record<string, FromTo<JsonValue>>;
  promptDetail: PromptDetail;
  negativePromptDiff?: PromptDiff;
  parametersAdded: string[];
  parametersRemoved: string[];
  summary: string;
  warnings: string[];
}

/** Everything that differs between two iterations, short of their pixels. */
export function findDifferences(from: Recipe, to: Recipe, pictures: PictureLikeness): Differences {
  const { edits, detail } = diffPrompts(from.prompt, to.prompt);
  const negatives = changedNegativePrompts(from, to);
  const negativePrompt = negatives && findEdits(...negatives);
  const parameters = diffParameters(from.parameters, to.parameters);
  const change: Change = { from, to, prompt: edits, negativePrompt, parameters };

  return {
    promptChanged: from.prompt !== to.prompt,
    promptDiff: listEdits(edits),
    dimensionsChanged: !isSameSize(from.dimensions, to.dimensions),
    dimensionsDetail: {
      width: { from: from.dimensions.width, to: to.dimensions.width },
      height: { from: from.dimensions.height, to: to.dimensions.height },
    },
    parametersChanged: parameters.length > 0,
    // Unlike assignment, fromEntries makes `__proto__` an ordinary key.
    parametersDetail: Object.fromEntries(
      parameters.map((entry) => [entry.path, { from: entry.from ?? null, to: entry.to ?? null }]),
    ),
    promptDetail: detail,
    ...(negativePrompt && { negativePromptDiff: listEdits(negativePrompt) }),
    parametersAdded: parameters.filter((entry) => entry.from === undefined).map(({ path }) => path),
    parametersRemoved: parameters.filter((entry) => entry.to === undefined).map(({ path }) => path),
    summary: asSentence(writeChange(change), change),
    warnings: warningsFor(change, pictures),
  };
}

/** A setting's name keeps its letter case, so a line that starts with one gets a lead-in. */
function asSentence(line: string, { from, to, negativePrompt, parameters }: Change): string {
  const startsWithSetting =
    parameters.length > 0 &&
    from.prompt === to.prompt &&
    !negativePrompt &&
    isSameSize(from.dimensions, to.dimensions);
  return startsWithSetting
    ? `Same prompt; ${line}.`
    : `${line.charAt(0).toUpperCase()}${line.slice(1)}.`;
}
