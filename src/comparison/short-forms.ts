// Shorter forms of a comparison, for a chat. Each keeps all of the contract's fields.
import { formatValue } from './diff/format-values.js';
import type { ComparedIterationDto, ComparisonDto } from './dto/comparison.dto.js';
import type { DifferencesDto } from './dto/differences.dto.js';

const ITERATION = ['index', 'prompt', 'dimensions', 'parameters', 'timestamp', 'image'] as const;
const DIFFERENCES = [
  'promptChanged',
  'promptDiff',
  'dimensionsChanged',
  'dimensionsDetail',
  'parametersChanged',
  'parametersDetail',
] as const;

type AtLeast<Whole, Key extends keyof Whole> = Pick<Whole, Key> & Partial<Whole>;

export type ShortIteration = AtLeast<ComparedIterationDto, (typeof ITERATION)[number]>;

export interface ShortComparison extends Pick<ComparisonDto, 'sessionId2' | 'viewUrl'> {
  iteration1: ShortIteration;
  iteration2: ShortIteration;
  differences: AtLeast<DifferencesDto, (typeof DIFFERENCES)[number]>;
}

/** For a model, which pays for every token: without hashes, defaults and whatever it says twice. */
export function concise(comparison: ComparisonDto): ShortComparison {
  const { iteration1, iteration2, differences, ...rest } = comparison;
  const { parametersAdded, parametersRemoved, workflowChanges, path } = differences;
  const isSummaryThePath = path?.undone.length === 0 && path.applied.length === 1;
  return {
    iteration1: conciseIteration(iteration1),
    iteration2: conciseIteration(iteration2),
    differences: {
      ...differences,
      promptDetail: undefined,
      workflowChanges: workflowChanges?.map((change) =>
        change.textDiff
          ? { ...change, from: formatValue(change.from), to: formatValue(change.to) }
          : change,
      ),
      path: isSummaryThePath ? undefined : path,
      parametersAdded: parametersAdded.length > 0 ? parametersAdded : undefined,
      parametersRemoved: parametersRemoved.length > 0 ? parametersRemoved : undefined,
    },
    ...rest,
  };
}

/** The segments repeat both prompts, so they are the largest of our additions. */
export function withoutDetail(data: ComparisonDto): ShortComparison {
  const warnings = [...data.differences.warnings, 'promptDetail is left out to fit a chat.'];
  return { ...data, differences: { ...data.differences, promptDetail: undefined, warnings } };
}

/** `mimeType` and `imageIsPreview` stay too, because they say what `image` is. */
export function contractOnly(data: ComparisonDto): ShortComparison {
  const fields = [...ITERATION, 'mimeType', 'imageIsPreview'] as const;
  return {
    iteration1: pick(data.iteration1, fields),
    iteration2: pick(data.iteration2, fields),
    differences: pick(data.differences, DIFFERENCES),
  };
}

function conciseIteration(iteration: ComparedIterationDto): ShortIteration {
  const { operation, labels, rating, note } = iteration;
  return {
    ...pick(iteration, [...ITERATION, 'imageUrl']),
    ...(operation !== 'generate' && { operation }),
    ...(labels.length > 0 && { labels }),
    ...(rating !== 0 && { rating }),
    ...(note !== null && { note }),
  };
}

function pick<Whole, Key extends keyof Whole>(
  whole: Whole,
  keys: readonly Key[],
): Pick<Whole, Key> {
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;
}
