import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';
import { listOf, numberOf, objectOf, objectsOf, textOf } from '../../json-fields.js';
import { EDITOR_STATE } from '../input-names.js';
import { isInteger } from '../value-shapes.js';
import { CORE_WIDGETS, PACK_WIDGETS } from './known-widgets.js';

export interface Widget {
  /** `#3`, after its position, where the name is unknown. */
  name: string;
  value: JsonValue;
  /** Whether the editor can change it between runs, as it does with seeds. */
  hasControl: boolean;
}

/** The editor stores how a number changes between runs as one more value, right after it. */
const CONTROLS: readonly JsonValue[] = ['fixed', 'increment', 'decrement', 'randomize'];

/** A workflow node's widgets, in order, under the names that the file or the node's type gives. */
export function widgetsOf(node: JsonObject): Widget[] {
  const named = storedByName(node);
  if (named) {
    return named
      .filter(([name]) => !EDITOR_STATE.test(name))
      .map(([name, value]) => ({ name, value, hasControl: false }));
  }
  const type = textOf(node.type) ?? '';
  const stored = withoutControls(listOf(node.widgets_values), type);
  const values = stored.map(({ value }) => value);
  const names =
    CORE_WIDGETS.get(type) ?? declaredNames(node, values) ?? packNames(type, values) ?? [];
  return stored.map((widget, position) => ({ ...widget, name: names[position] ?? `#${position}` }));
}

export function withoutControls(values: JsonValue[], type = ''): Omit<Widget, 'name'>[] {
  const isControl = (position: number): boolean => {
    const [before, value] = [values[position - 1], values[position]];
    if (value === undefined || !(typeof before === 'number' || isInteger(before))) return false;
    // The first KSampler had a checkbox there, and some packs put a button in its place.
    const isStandIn =
      type === 'KSampler'
        ? typeof value === 'boolean' || value === null
        : /sampler/i.test(type) && position <= 2 && (value === null || value === '');
    return isStandIn || CONTROLS.includes(value);
  };
  return values.flatMap((value, position) =>
    isControl(position) ? [] : [{ value, hasControl: isControl(position + 1) }],
  );
}

/**
 * Widgets that are stored by name. If the file also has them as a list, the list's values win,
 * because nodes that draw a value during the run update only the list.
 */
function storedByName(node: JsonObject): [string, JsonValue][] | undefined {
  const stored = node.widgets_values_named ?? node.widgets_values;
  if (!isJsonObject(stored)) return undefined;
  const [entries, list] = [Object.entries(stored), listOf(node.widgets_values)];
  const isParallel =
    entries.length === list.length &&
    entries.every(([, value], position) => typeof value === typeof list[position]);
  return isParallel ? entries.map(([name], position) => [name, list[position] ?? null]) : entries;
}

/** Some editors list every widget among the inputs; the others only those that can take a wire. */
function declaredNames(node: JsonObject, values: JsonValue[]): string[] | undefined {
  const declared = objectsOf(node.inputs).filter(({ widget }) => objectOf(widget)?.name);
  const rest = values.slice(declared.length);
  const listsAll = declared.length > 1 && declared.some(({ link }) => (link ?? null) === null);
  const fits =
    declared.length > 0 &&
    declared.every(({ type }, position) => fitsType(type, values[position])) &&
    rest.every((value) => value === null || (listsAll && typeof value !== 'number'));
  return fits ? declared.map(({ widget }) => textOf(objectOf(widget)?.name) ?? '') : undefined;
}

function fitsType(type: JsonValue | undefined, value: JsonValue | undefined): boolean {
  if (value === undefined || value === null) return value === null;
  if (type === 'INT' || type === 'FLOAT') return numberOf(value) !== undefined;
  if (type === 'BOOLEAN') return typeof value !== 'object';
  return type !== 'STRING' || typeof value === 'string' || typeof value === 'object';
}

/** Packs move their widgets between versions, so a layout counts only if the values fit it. */
function packNames(type: string, values: JsonValue[]): string[] | undefined {
  const names = PACK_WIDGETS.get(type);
  const fits = names?.every((name, position) => {
    const value = values[position] ?? null;
    if (name === 'clean_whitespace') return value === 'true' || value === 'false';
    if (/seed$|^(?:steps|cfg)$|_skip$|_strength$/.test(name)) return fitsType('FLOAT', value);
    return !/_name$|^(?:positive|negative)$/.test(name) || fitsType('STRING', value);
  });
  return fits ? names : undefined;
}
