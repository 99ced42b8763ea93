import { textOf } from '../../generators/json-fields.js';
import { INPUT_ROLES } from '../../generators/provenance.js';
import { NEGATIVE_PROMPT, type FullRecipe } from '../../generators/recipe.js';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { formatSize, inputName } from './format-values.js';
import { diffInputs } from './input-diff.js';
import { LORAS } from './lora-diff.js';
import { publicValue } from './private-values.js';
import { belongsToNodes } from './repeated-changes.js';
import {
  followsFrom,
  isVarying,
  settingColumns,
  variesWhereSet,
  type Column,
} from './variations/column.js';
import { loraColumns } from './variations/lora-columns.js';
import { phraseColumns } from './variations/phrase-columns.js';
import { workflowColumns, type ChangesByRecipe } from './variations/workflow-columns.js';

const MAX_VARYING = 100;
const ONLY_LORA_TAGS = /^(?:<(?:lora|lyco):[^<>]+>[\s,]*)*$/i;
/** `Model hash`, `Lora hashes` or `Hashes.model`. */
const HASH_OF = /^([a-z]+)[ _]?hash(?:es)?$|^hashes\.([a-z]+)/;

interface Variations {
  varying: string[];
  /** For each recipe, its value under each of those names; null where it has none. */
  values: JsonObject[];
  warnings: string[];
}

/** What differs among several recipes, and nothing that they share. Nothing in it is private. */
export function findVariations(recipes: FullRecipe[], workflows: ChangesByRecipe = []): Variations {
  const column = (name: string, valueOf: (recipe: FullRecipe) => JsonValue | undefined) => ({
    name,
    values: recipes.map((recipe) => valueOf(recipe) ?? null),
  });
  const texts = recipes.map(({ prompt }) => prompt);
  const negatives = recipes.map(({ parameters }) => textOf(parameters[NEGATIVE_PROMPT] ?? ''));
  const areTexts = negatives.every((text) => text !== undefined);
  // Edit instructions are unrelated texts, so they are not diffed by phrase.
  const prompts = recipes.some(({ operation }) => operation === 'edit')
    ? [column('prompt', ({ prompt }) => prompt || null)]
    : phraseColumns('prompt', texts);
  const loras = loraColumns(recipes).filter(isVarying);
  const isOfNode = belongsToNodes(workflows.flatMap((changes) => changes ?? []));
  const settings = settingColumns(recipes.map(({ parameters }) => parameters)).filter((each) => {
    if (each.name === NEGATIVE_PROMPT) return !areTexts;
    if (each.name === LORAS) return loras.length === 0;
    // An added or removed node is listed once, and not again for each of its settings.
    return !isOfNode(each.name) || variesWhereSet(each);
  });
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

  const distinct = own.filter((each) => !isRepeat(each, own));
  const all = [...distinct, ...workflowColumns(recipes, workflows, own)];
  const columns = new Map<string, JsonValue[]>();
  for (const { name, values } of all.slice(0, MAX_VARYING)) {
    // A phrase can vary in two places, and a setting can be called `size`.
    let numbered = name;
    for (let count = 2; columns.has(numbered); count++) numbered = `${name} (${count})`;
    // A setting named "secret" is hidden, but not a column named `prompt: a secret`.
    const names = name.includes(': ') ? [] : [numbered];
    columns.set(
      numbered,
      values.map((value) => (value === null ? null : publicValue(names, value))),
    );
  }
  const warning = `Only ${MAX_VARYING} of the ${all.length.toLocaleString('en')} things that vary are listed.`;
  return {
    varying: [...columns.keys()],
    values: recipes.map((_, at) =>
      Object.fromEntries([...columns].map(([name, values]) => [name, values[at] ?? null])),
    ),
    warnings: all.length > MAX_VARYING ? [warning] : [],
  };
}

/**
 * AUTOMATIC1111 writes a model's hash beside its name, and a LoRA as a tag in the prompt. Such a
 * column is left out where the model's or the LoRAs' own columns account for it.
 */
function isRepeat(column: Column, all: Column[]): boolean {
  const isTags = column.values.every((value) => ONLY_LORA_TAGS.test(textOf(value ?? '') ?? '-'));
  const [, before, after] = HASH_OF.exec(column.name.toLowerCase()) ?? [];
  const subject = isTags ? 'lora' : (before ?? after);
  if (subject === undefined) return false;
  const isOwn = ({ name }: Column): boolean =>
    name.toLowerCase().startsWith(subject) && !/hash/i.test(name);
  const own = all.filter((other) => other !== column && isOwn(other));
  return followsFrom(column, own);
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
