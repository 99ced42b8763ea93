import { NEGATIVE_PROMPT, type FullRecipe } from '../../../generators/recipe.js';
import { isJsonObject, type JsonValue } from '../../../platform/text/json.js';
import type { WorkflowChangeDto } from '../../dto/recipe-changes.dto.js';
import { formatSize, nodeLabel } from '../format-values.js';
import { isClipOnly, lorasOf } from '../lora-diff.js';
import type { Column } from './column.js';

/**
 * For each recipe, how its graph differs from that of the first recipe that has one. Undefined for
 * a recipe with no graph to compare.
 */
export type ChangesByRecipe = readonly (readonly WorkflowChangeDto[] | undefined)[];

/** The nodes and inputs that vary, unless another column shows them already. */
export function workflowColumns(
  recipes: readonly FullRecipe[],
  workflows: ChangesByRecipe,
  others: Column[],
): Column[] {
  const columns = new Map<string, Column & { change: WorkflowChangeDto; isOwn: boolean }>();
  for (const [at, changes = []] of workflows.entries()) {
    for (const change of changes) {
      const name = nameOf(change);
      const values =
        columns.get(name)?.values ?? workflows.map((each) => (each ? change.from : null));
      values[at] = change.to;
      const isOwn = columns.get(name)?.isOwn === true || isClipOnly(change, changes);
      columns.set(name, { name, values, change, isOwn });
    }
  }

  const keyOf = (values: JsonValue[]): string =>
    JSON.stringify(values.map((value) => (typeof value === 'number' ? String(value) : value)));
  const shown = new Set(others.map(({ values }) => keyOf(values)));
  return [...columns.values()].flatMap(({ name, values, change, isOwn }) => {
    if (!isOwn && (shown.has(keyOf(values)) || isInRecipes(change, values, recipes))) return [];
    // A node with the same values wherever it appears is shown only as present or absent.
    const isNode = values.every((value) => value === null || isJsonObject(value));
    const forms = new Set(values.flatMap((value) => (value ? JSON.stringify(value) : [])));
    return {
      name,
      values: isNode && forms.size === 1 ? values.map((each) => each && true) : values,
    };
  });
}

function nameOf(change: WorkflowChangeDto): string {
  const { kind, input } = change;
  const part = input ?? { changed: 'type', rewired: 'fed by', added: '', removed: '' }[kind];
  return `${nodeLabel(change)} ${part}`.trim();
}

/** Whether each value is a prompt, a size, a LoRA or an input picture of its recipe. */
function isInRecipes(
  { input }: WorkflowChangeDto,
  values: JsonValue[],
  recipes: readonly FullRecipe[],
): boolean {
  const isResized = new Set(recipes.map(({ dimensions }) => formatSize(dimensions))).size > 1;
  if (isResized && (input === 'width' || input === 'height')) return true;
  const fieldsOf = (recipe: FullRecipe): JsonValue[][] => [
    [recipe.prompt],
    [recipe.parameters[NEGATIVE_PROMPT] ?? ''],
    lorasOf(recipe).map(({ name }) => name),
    (recipe.inputs ?? []).flatMap(({ fileName, imageHash }) => [fileName, imageHash]),
  ];
  const fields = recipes.map(fieldsOf);
  const contains = (field: JsonValue[] = [], value: JsonValue): boolean =>
    isJsonObject(value)
      ? Object.values(value).some((inner) => field.includes(inner))
      : value === null || field.includes(typeof value === 'string' ? value.trim() : value);
  return (fields[0] ?? []).some((_, kind) =>
    values.every((value, at) => contains(fields[at]?.[kind], value)),
  );
}
