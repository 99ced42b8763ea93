import { textOf } from '../../generators/json-fields.js';
import { INPUT_ROLES } from '../../generators/provenance.js';
import { NEGATIVE_PROMPT, type FullRecipe } from '../../generators/recipe.js';
import { groupBy } from '../../platform/collections/group-by.js';
import { withoutSecrets } from '../../platform/secrets/secrets.js';
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import { formatSize } from './describe-changes.js';
import { inputName } from './format-values.js';
import { diffInputs } from './input-diff.js';
import { loraKey, LORAS, lorasOf, type Lora } from './lora-diff.js';
import { parameterPath } from './parameter-diff.js';
import { publicText, publicValue } from './private-values.js';
import { belongsToNodes } from './repeated-changes.js';
import { isVarying, type Column } from './variations/column.js';
import { phraseColumns } from './variations/phrase-columns.js';
import { workflowColumns, type ChangesByRecipe } from './variations/workflow-columns.js';

const MAX_VARYING = 100;

export interface Variations {
  varying: string[];
  /** For each recipe, its value under each of those names; null where it has none. */
  values: JsonObject[];
  warnings: string[];
}

/** What differs among several recipes, and nothing that they share. Nothing in it is private. */
export function findVariations(recipes: FullRecipe[], workflows: ChangesByRecipe = []): Variations {
  const column = (
    name: string,
    valueOf: (recipe: FullRecipe) => JsonValue | undefined,
  ): Column => ({
    name,
    values: recipes.map((recipe) => valueOf(recipe) ?? null),
  });
  const negatives = recipes.map(({ parameters }) => textOf(parameters[NEGATIVE_PROMPT] ?? ''));
  const areTexts = negatives.every((text) => text !== undefined);
  // Edit instructions are unrelated texts, so they are not diffed by phrase.
  const prompts = recipes.some(({ operation }) => operation === 'edit')
    ? [column('prompt', ({ prompt }) => prompt || null)]
    : phraseColumns(
        'prompt',
        recipes.map(({ prompt }) => prompt),
      );
  const loras = loraColumns(recipes).filter(isVarying);
  const isOfNode = belongsToNodes(workflows.flatMap((changes) => changes ?? []));
  const settings = settingColumns(recipes.map(({ parameters }) => parameters)).filter(
    ({ name, values }) => {
      if (name === NEGATIVE_PROMPT) return !areTexts;
      if (name === LORAS) return loras.length === 0;
      // An added or removed node is listed once, and not again for each of its settings.
      return (
        !isOfNode(name) || isVarying({ name, values: values.filter((value) => value !== null) })
      );
    },
  );
  const own = [
    ...prompts,
    ...(areTexts ? phraseColumns(NEGATIVE_PROMPT, negatives) : []),
    column('operation', ({ operation }) => operation),
    column('size', ({ dimensions }) => formatSize(dimensions)),
    ...loras,
    ...settings,
    column('revisedPrompt', ({ revisedPrompt }) => revisedPrompt),
  ].filter(isVarying);
  own.push(...inputColumns(recipes));

  const all = [...own, ...workflowColumns(recipes, workflows, own)];
  const columns = withDistinctNames(all.slice(0, MAX_VARYING));
  const count = all.length.toLocaleString('en');
  return {
    varying: columns.map(({ name }) => name),
    values: recipes.map((_, at) =>
      Object.fromEntries(
        columns.map(({ name, values }) => {
          const value = values[at] ?? null;
          // A setting named "secret" is hidden, but not a column named `prompt: a secret`.
          return [
            name,
            value === null ? null : publicValue(name.includes(': ') ? [] : [name], value),
          ];
        }),
      ),
    ),
    warnings:
      all.length > MAX_VARYING
        ? [`Only ${MAX_VARYING} of the ${count} things that vary are listed.`]
        : [],
  };
}

/** A column for each setting, named by its dotted path as in `parametersDetail`. */
function settingColumns(settings: JsonObject[]): Column[] {
  const columns = new Map<string, JsonValue[]>();
  const collect = (object: JsonObject, prefix: string, at: number): void => {
    for (const [key, value] of Object.entries(object)) {
      const path = parameterPath(prefix, key);
      if (isJsonObject(value)) {
        collect(value, `${path}.`, at);
        continue;
      }
      const values = columns.get(path) ?? settings.map(() => null);
      values[at] = value;
      columns.set(path, values);
    }
  };
  settings.forEach((each, at) => {
    collect(each, '', at);
  });
  return [...columns].map(([name, values]) => ({ name, values }));
}

/** Each LoRA's weight, then its other settings. One that is applied twice has a list of weights. */
function loraColumns(recipes: FullRecipe[]): Column[] {
  const used = recipes.map((recipe) => groupBy(lorasOf(recipe), loraKey));
  return [...new Set(used.flatMap((loras) => [...loras.keys()]))].flatMap((key) => {
    const name = `lora: ${publicText(key)}`;
    const uses = used.map((loras) => loras.get(key) ?? []);
    const weights = uses.map((loras) =>
      loras.length > 1 ? loras.map(({ weight }) => weight) : (loras[0]?.weight ?? null),
    );
    const own = uses.map((loras) => withoutSecrets(settingsOfUses(loras)));
    const settings = settingColumns(own).map((each) => ({ ...each, name: `${name} ${each.name}` }));
    // A LoRA that comes or goes is listed once, and not again for each of its settings.
    const variesInUse = ({ values }: Column): boolean =>
      isVarying({ name, values: values.filter((_, at) => weights[at] !== null) });
    return [{ name, values: weights }, ...settings.filter(variesInUse)];
  });
}

function settingsOfUses([first, ...again]: Lora[]): JsonObject {
  const later = again.map(({ settings }, at) => [`#${at + 2}`, settings] as const);
  return { ...first?.settings, ...Object.fromEntries(later) };
}

function inputColumns(recipes: FullRecipe[]): Column[] {
  return INPUT_ROLES.flatMap((role) => {
    const inputs = recipes.map(
      (recipe) => recipe.inputs?.filter((each) => each.role === role) ?? [],
    );
    if (inputs.every((each) => diffInputs(inputs[0], each).length === 0)) return [];
    const values = inputs.map((each) => each.map(inputName).join(', ') || null);
    return { name: `${role} picture`, values };
  });
}

/** Numbers repeated names: a phrase can vary in two places, and a setting can be called `size`. */
function withDistinctNames(columns: Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map(({ name, values }) => {
    let distinct = name;
    for (let count = 2; taken.has(distinct); count++) distinct = `${name} (${count})`;
    taken.add(distinct);
    return { name: distinct, values };
  });
}
