// Shorter forms of a comparison. Each keeps all of the contract's fields.
import type { ComparedIterationDto, ComparisonDto } from '../../comparison/dto/comparison.dto.js';
import type { JsonValue } from '../../platform/common/json.js';

const SHORT_PROMPT = 40;

/** For a model, which pays for every token: without hashes, defaults and whatever it says twice. */
export function concise({ iteration1, iteration2, differences, ...rest }: ComparisonDto): object {
  const conciseIteration = (iteration: ComparedIterationDto): object => {
    const { index, prompt, dimensions, parameters, timestamp, image, imageUrl } = iteration;
    const { operation, labels, rating, note } = iteration;
    return {
      ...{ index, prompt, dimensions, parameters, timestamp, image, imageUrl },
      ...(operation !== 'generate' && { operation }),
      ...(labels.length > 0 && { labels }),
      ...(rating !== 0 && { rating }),
      ...(note !== null && { note }),
    };
  };
  const { parametersAdded, parametersRemoved, workflowChanges, path } = differences;
  const unlessPrompt = (value: JsonValue, { prompt }: ComparedIterationDto): JsonValue =>
    typeof value === 'string' && value.length > SHORT_PROMPT && value.trim() === prompt
      ? '(its prompt)'
      : value;
  const isSummaryThePath = path?.undone.length === 0 && path.applied.length === 1;
  return {
    iteration1: conciseIteration(iteration1),
    iteration2: conciseIteration(iteration2),
    differences: {
      ...differences,
      promptDetail: undefined,
      workflowChanges: workflowChanges?.map((change) => ({
        ...change,
        from: unlessPrompt(change.from, iteration1),
        to: unlessPrompt(change.to, iteration2),
      })),
      path: isSummaryThePath ? undefined : path,
      parametersAdded: parametersAdded.length > 0 ? parametersAdded : undefined,
      parametersRemoved: parametersRemoved.length > 0 ? parametersRemoved : undefined,
    },
    ...rest,
  };
}

export function shorterForms(data: ComparisonDto): object[] {
  return [withoutDetail(data), contractOnly(data)];
}

/** The segments repeat both prompts, so they are the largest of our additions. */
function withoutDetail(data: ComparisonDto): object {
  const warnings = [...data.differences.warnings, 'promptDetail is left out to fit a chat.'];
  return { ...data, differences: { ...data.differences, promptDetail: undefined, warnings } };
}

export function contractOnly({ iteration1, iteration2, differences }: ComparisonDto): object {
  const contractOf = (iteration: ComparedIterationDto): object => {
    const { index, prompt, dimensions, parameters, timestamp, image } = iteration;
    // The last two say what `image` is, so they stay.
    const { mimeType, imageIsPreview } = iteration;
    return { index, prompt, dimensions, parameters, timestamp, image, mimeType, imageIsPreview };
  };
  const { promptChanged, promptDiff, dimensionsChanged, dimensionsDetail } = differences;
  const { parametersChanged, parametersDetail } = differences;
  return {
    iteration1: contractOf(iteration1),
    iteration2: contractOf(iteration2),
    differences: {
      promptChanged,
      promptDiff,
      dimensionsChanged,
      dimensionsDetail,
      parametersChanged,
      parametersDetail,
    },
  };
}
