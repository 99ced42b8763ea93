// A node with an editor of its own keeps that editor's state in one input, as JSON or as JSON text.
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import { numberOf, objectsOf, textOf, jsonOf } from '../json-fields.js';
import { isSwitchedOff } from '../loras.js';

/** The list or object that an input holds, if it holds one. */
export function heldJson(value: JsonValue | undefined): JsonValue | undefined {
  const held = isJsonObject(value) ? (value.__value__ ?? value) : value;
  if (typeof held !== 'string') return typeof held === 'object' ? held : undefined;
  return /^\s*[[{]/.test(held) ? jsonOf(held) : undefined;
}

/** The words in an editor's state: its prompt, or those of its entries that are switched on. */
export function heldPrompt(value: JsonValue | undefined): string | undefined {
  const held = heldJson(value);
  if (isJsonObject(held)) return wordsOf(held);
  const entries = objectsOf(held);
  if (!entries.some((entry) => wordsOf(entry) !== undefined)) return undefined;
  // Phrases are parts of one prompt, while whole prompts each get a line.
  return joinEntries(entries, entries.some((entry) => 'prompt' in entry) ? '\n' : ', ');
}

/** The phrases that are switched on in a node that lists some, such as a LoRA's trigger words. */
export function toggledPhrases(inputs: JsonObject): string | undefined {
  const list = Object.entries(inputs)
    .map(([name, value]) => ({ name, entries: objectsOf(heldJson(value)) }))
    .find(({ name, entries: [first] }) =>
      first
        ? 'text' in first && ('active' in first || 'enabled' in first)
        : name === 'toggle_trigger_words',
    );
  return list && joinEntries(list.entries, ', ', inputs.allow_strength_adjustment === true);
}

function joinEntries(entries: JsonObject[], separator: string, isWeighted = false): string {
  return entries
    .filter((entry) => !isSwitchedOff(entry))
    .map((entry) => {
      const { items, strength } = entry;
      const words = Array.isArray(items) ? joinEntries(objectsOf(items), ', ') : wordsOf(entry);
      const weight = isWeighted ? numberOf(strength) : undefined;
      if (!words || weight === undefined) return words?.trim();
      return `(${words.replace(/^\((.+):[\d.]+\)$/, '$1')}:${weight.toFixed(2)})`;
    })
    .filter(Boolean)
    .join(separator);
}

function wordsOf({ prompt, positive, text }: JsonObject): string | undefined {
  return textOf(prompt ?? positive ?? text);
}
