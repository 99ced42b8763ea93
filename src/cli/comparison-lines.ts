import { inputName, nodeLabel } from '../comparison/diff/format-values.js';
import { loraRows } from '../comparison/diff/lora-diff.js';
import { narrowReplacements } from '../comparison/diff/prompt/narrow-replacements.js';
import type { ComparisonDto } from '../comparison/dto/comparison.dto.js';
import type { DifferencesDto } from '../comparison/dto/differences.dto.js';
import type { PromptDiffDto } from '../comparison/dto/prompt-diff.dto.js';
import { captionOf, VERDICTS } from '../comparison/many/captions.js';
import type { ManyDto } from '../comparison/many/many.dto.js';
import { arePromptVariants } from '../generators/recipe.js';
import { valueText } from '../platform/text/value-text.js';
import { fieldLine, headline } from './iteration-lines.js';
import { paint, printable, shortened } from './terminal.js';

const MAX_VALUE_LENGTH = 200;

// The marks of `git diff --word-diff`, so that the changes show without colour too.
const MARKED = {
  equal: printable,
  removed: (text: string) => paint('red', `[-${text}-]`),
  added: (text: string) => paint('green', `{+${text}+}`),
};

export function comparisonLines(comparison: ComparisonDto): string[] {
  const { iteration1, iteration2, sessionId2, differences, viewUrl } = comparison;
  const { promptChanged, summary, warnings, visual } = differences;
  const picture = visual?.identical
    ? 'identical'
    : visual && `${(visual.changedRatio * 100).toFixed(1)}% of the pixels changed`;
  return [
    `from  ${headline(iteration1)}`,
    `to    ${sessionId2 ? `${sessionId2}  ` : ''}${headline(iteration2)}`,
    '',
    printable(summary),
    ...section(promptChanged ? 'Prompt' : 'Prompt (unchanged)', promptLines(comparison)),
    ...section('Negative prompt', phraseLines(differences.negativePromptDiff)),
    ...section('Revised prompt', phraseLines(differences.revisedPromptDiff)),
    ...section('Settings', settingLines(differences)),
    ...section('LoRAs', loraLines(differences)),
    ...section('Input pictures', inputLines(differences)),
    ...section('Workflow', workflowLines(differences)),
    ...section('Steps', pathLines(differences)),
    ...section('Picture', picture ? [picture] : []),
    ...closingLines(warnings, viewUrl),
  ];
}

export function manyLines(many: ManyDto): string[] {
  const items = many.items.flatMap((item) => {
    const varying = [...many.varying, ...VERDICTS];
    const { heading, lines } = captionOf(item, { varying, items: many.items }, MAX_VALUE_LENGTH);
    return [paint('yellow', heading), ...lines.map(({ name, text }) => fieldLine(name, text))];
  });
  const none = many.varying.length === 0 ? ['', 'Nothing recorded varies among them.'] : [];
  return [...items, ...none, ...closingLines(many.warnings, many.viewUrl)];
}

function closingLines(warnings: string[], viewUrl: string | undefined): string[] {
  return [
    ...section(
      'Warnings',
      warnings.map((warning) => paint('yellow', warning)),
    ),
    ...section('Side by side', viewUrl ? [printable(viewUrl)] : []),
  ];
}

const indented = (line: string): string => `  ${line}`;

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', paint('bold', title), ...lines.map(indented)] : [];
}

function promptLines({ iteration1, iteration2, differences }: ComparisonDto): string[] {
  if (differences.promptChanged && !arePromptVariants(iteration1, iteration2)) {
    return [
      `from  ${printable(iteration1.prompt) || '(no prompt)'}`,
      `to    ${printable(iteration2.prompt) || '(no prompt)'}`,
    ];
  }
  const marked = narrowReplacements(differences.promptDetail.segments)
    .map(({ op, text }) => MARKED[op](text))
    .join('');
  return marked ? [marked] : [];
}

function phraseLines(diff: PromptDiffDto | undefined): string[] {
  if (!diff) return [];
  return [
    ...diff.removed.map((phrase) => paint('red', `- ${phrase}`)),
    ...diff.added.map((phrase) => paint('green', `+ ${phrase}`)),
    ...diff.modified.map((change) => printable(`~ ${change}`)),
  ];
}

const shortValue = (value: unknown): string => shortened(valueText(value), MAX_VALUE_LENGTH);

/** An undefined `from` is an addition, and an undefined `to` a removal. */
function changeLine(name: string, from: unknown, to: unknown): string {
  if (from === undefined) return paint('green', `+ ${name}: ${shortValue(to)}`);
  if (to === undefined) return paint('red', `- ${name}: ${shortValue(from)}`);
  return `~ ${printable(name)}: ${paint('red', shortValue(from))} → ${paint('green', shortValue(to))}`;
}

function settingLines(differences: DifferencesDto): string[] {
  const { dimensionsDetail, negativePromptDiff, loraChanges } = differences;
  const { width, height } = dimensionsDetail;
  const size = changeLine('size', `${width.from} × ${height.from}`, `${width.to} × ${height.to}`);
  const added = new Set(differences.parametersAdded);
  const removed = new Set(differences.parametersRemoved);
  const settings = Object.entries(differences.parametersDetail)
    .filter(([path]) => path !== 'negativePrompt' || !negativePromptDiff)
    .filter(([path]) => path !== 'loras' || loraChanges.length === 0)
    .map(([path, { from, to }]) =>
      changeLine(path, added.has(path) ? undefined : from, removed.has(path) ? undefined : to),
    );
  return differences.dimensionsChanged ? [size, ...settings] : settings;
}

function loraLines({ loraChanges }: DifferencesDto): string[] {
  return loraRows(loraChanges).map(({ name, setting, from, to }) =>
    changeLine(setting ? `${name} ${setting}` : name, from ?? undefined, to ?? undefined),
  );
}

function inputLines({ inputChanges }: DifferencesDto): string[] {
  return inputChanges.map(({ role, from, to }) =>
    changeLine(role, from ? inputName(from) : undefined, to ? inputName(to) : undefined),
  );
}

function workflowLines({ workflowChanges = [] }: DifferencesDto): string[] {
  return workflowChanges.flatMap((change) => {
    const { kind, input, from, to, textDiff, nodesAdded = [], nodesRemoved = [] } = change;
    const isMove = kind === 'rewired' && input === null;
    const name = [nodeLabel(change), isMove ? 'moved, fed by' : input].filter(Boolean).join(' ');
    if (textDiff) return [`~ ${printable(name)}:`, ...phraseLines(textDiff).map(indented)];
    const relatedNodes = [
      ...nodesRemoved.map((node) => changeLine(nodeLabel(node), node.values, undefined)),
      ...nodesAdded.map((node) => changeLine(nodeLabel(node), undefined, node.values)),
    ];
    return [changeLine(name, from ?? undefined, to ?? undefined), ...relatedNodes.map(indented)];
  });
}

/** A path of one step is left out, as it would only repeat the summary. */
function pathLines({ path }: DifferencesDto): string[] {
  if (!path || path.undone.length + path.applied.length < 2) return [];
  return [
    ...path.undone.map(({ index, change }) => paint('red', `- #${index}  undone: ${change}`)),
    ...(path.ancestorIndex === null ? [] : [`  #${path.ancestorIndex}`]),
    ...path.applied.map(({ index, change }) => paint('green', `+ #${index}  ${change}`)),
  ];
}
