import type { ComparisonDto } from '../../../comparison/dto/comparison.dto.js';
import type { DifferencesDto } from '../../../comparison/dto/differences.dto.js';
import { paint, printable, shortened } from '../../terminal.js';
import { headline, settingText } from './iteration-lines.js';

// The marks of `git diff --word-diff`, so that it reads without colour.
const MARKED = {
  equal: printable,
  removed: (text: string) => paint('red', `[-${text}-]`),
  added: (text: string) => paint('green', `{+${text}+}`),
};

export function comparisonLines(comparison: ComparisonDto): string[] {
  const { iteration1, iteration2, differences, viewUrl } = comparison;
  const { promptChanged, promptDetail, summary, warnings, visual } = differences;
  const prompt = promptDetail.segments.map(({ op, text }) => MARKED[op](text)).join('');
  const picture = visual?.identical
    ? 'identical'
    : visual && `${(visual.changedRatio * 100).toFixed(1)}% of the pixels changed`;
  return [
    `from  ${headline(iteration1)}`,
    `to    ${headline(iteration2)}`,
    '',
    printable(summary),
    ...section(promptChanged ? 'Prompt' : 'Prompt (unchanged)', prompt ? [prompt] : []),
    ...section('Negative prompt', negativeLines(differences)),
    ...section('Settings', settingLines(differences)),
    ...section('Picture', picture ? [picture] : []),
    ...section(
      'Warnings',
      warnings.map((warning) => paint('yellow', warning)),
    ),
    ...section('Side by side', viewUrl ? [printable(viewUrl)] : []),
  ];
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', paint('bold', title), ...lines.map((line) => `  ${line}`)] : [];
}

function negativeLines({ negativePromptDiff: diff }: DifferencesDto): string[] {
  if (!diff) return [];
  return [
    ...diff.removed.map((phrase) => paint('red', `- ${phrase}`)),
    ...diff.added.map((phrase) => paint('green', `+ ${phrase}`)),
    ...diff.modified.map((change) => printable(`~ ${change}`)),
  ];
}

function settingLines(differences: DifferencesDto): string[] {
  const { width, height } = differences.dimensionsDetail;
  const changed = (name: string, from: string, to: string): string =>
    `~ ${printable(name)}: ${paint('red', from)} → ${paint('green', to)}`;
  const brief = (value: unknown): string => shortened(settingText(value), 200);

  const size = changed('size', `${width.from} × ${height.from}`, `${width.to} × ${height.to}`);
  const settings = Object.entries(differences.parametersDetail)
    .filter(([path]) => path !== 'negativePrompt' || !differences.negativePromptDiff)
    .map(([path, { from, to }]) => {
      if (differences.parametersAdded.includes(path))
        return paint('green', `+ ${path}: ${brief(to)}`);
      if (differences.parametersRemoved.includes(path))
        return paint('red', `- ${path}: ${brief(from)}`);
      return changed(path, brief(from), brief(to));
    });
  return differences.dimensionsChanged ? [size, ...settings] : settings;
}
