import type { FullRecipe } from '../../../generators/recipe.js';
import { groupBy } from '../../../platform/collections/group-by.js';
import { withoutSecrets } from '../../../platform/secrets/secrets.js';
import type { JsonObject } from '../../../platform/text/json.js';
import { loraKey, lorasOf, type Lora } from '../lora-diff.js';
import { publicText } from '../private-values.js';
import { isVarying, settingColumns, variesWhereSet, type Column } from './column.js';

/** Each LoRA's weight, then its other settings. One that is applied twice has a list of weights. */
export function loraColumns(recipes: FullRecipe[]): Column[] {
  const used = recipes.map((recipe) => groupBy(lorasOf(recipe), loraKey));
  const keys = [...new Set(used.flatMap((loras) => [...loras.keys()]))];
  const columnsFor = (name: string, uses: Lora[][]): Column[] => {
    const weights = uses.map((loras) =>
      loras.length > 1 ? loras.map(({ weight }) => weight) : (loras[0]?.weight ?? null),
    );
    const own = uses.map((loras) => withoutSecrets(settingsOfUses(loras)));
    const settings = settingColumns(own).map((each) => ({ ...each, name: `${name} ${each.name}` }));
    // A LoRA that comes or goes is listed once, and not again for each of its settings.
    const variesInUse = ({ values }: Column): boolean =>
      isVarying({ name, values: values.filter((_, at) => weights[at] !== null) });
    return [{ name, values: weights }, ...settings.filter(variesInUse)];
  };
  const columnsOf = (key: string): Column[] =>
    columnsFor(
      `lora: ${publicText(key)}`,
      used.map((loras) => loras.get(key) ?? []),
    );

  // If each recipe uses one of several LoRAs, they share a column, as models do.
  const swapped = new Set(keys.filter((key) => !used.every((loras) => loras.has(key))));
  const turns = used.map((loras) => [...loras].filter(([key]) => swapped.has(key)));
  if (swapped.size < 2 || turns.some(({ length }) => length > 1)) return keys.flatMap(columnsOf);
  const names = turns.map(([turn]) => turn?.[0] ?? null);
  const uses = turns.map(([turn]) => turn?.[1] ?? []);
  return [
    { name: 'lora', values: names },
    ...columnsFor('lora weight', uses).filter(variesWhereSet),
    ...keys.filter((key) => !swapped.has(key)).flatMap(columnsOf),
  ];
}

function settingsOfUses([first, ...again]: Lora[]): JsonObject {
  const later = again.map(({ settings }, at) => [`#${at + 2}`, settings] as const);
  return { ...first?.settings, ...Object.fromEntries(later) };
}
