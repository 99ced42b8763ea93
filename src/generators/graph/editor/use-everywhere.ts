import { groupBy } from '../../../platform/collections/group-by.js';
import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { asText, listOf, numberOf, objectOf, objectsOf, textOf } from '../../json-fields.js';
import { POLARITY_INPUTS } from '../input-names.js';
import type { StepBudget } from '../step-budget.js';
import {
  type EditorInput,
  type EditorNode,
  isAnyType,
  type Output,
  outputAt,
  slotOf,
} from './editor-nodes.js';

/** An output that the Use Everywhere pack sends to every free input of its type. */
interface Broadcast {
  from: Output;
  type: string;
  priority: number;
  reaches: (node: EditorNode, input: EditorInput) => boolean;
}

const SENDERS = /^(?:Anything|Prompts|Seed) Everywhere/;

/** Draws the wireless links of one graph: as the pack recorded them, else by its rules. */
export function connectWireless(
  nodes: Map<string, EditorNode>,
  graph: JsonObject,
  prefix: string,
  budget: StepBudget,
): void {
  const senders = [...nodes.values()].filter((node) => node.state === 'active' && isSender(node));
  if (senders.length === 0) return;
  const nodeAt = (id?: JsonValue): EditorNode | undefined => nodes.get(prefix + asText(id));
  const links = objectsOf(objectOf(graph.extra)?.ue_links);
  const recorded = links.filter(({ controller }) => nodeAt(controller)?.state === 'active');
  for (const link of recorded) {
    const input = nodeAt(link.downstream)?.inputs[slotOf(link.downstream_slot)];
    if (input && (input.type === link.type || isAnyType(input.type) || input.type === 'COMBO')) {
      input.from ??= outputAt(prefix, link.upstream, link.upstream_slot);
    }
  }
  if (recorded.length > 0) return;

  const groups = objectsOf(graph.groups);
  const broadcasts = senders
    .flatMap((sender) => broadcastsOf(sender, nodes, groups))
    .filter(({ from }) => nodes.get(from.node)?.state !== 'muted')
    .sort((one, other) => other.priority - one.priority);
  for (const node of nodes.values()) {
    if (SENDERS.test(node.type)) continue;
    for (const input of node.inputs.filter((candidate) => isFree(node, candidate))) {
      budget.spend((broadcasts.length * (1 + groups.length)) / 8);
      const [best, second] = broadcasts.filter(
        ({ from, type, reaches }) =>
          type === input.type && from.node !== node.id && reaches(node, input),
      );
      // The pack connects nothing where two senders tie.
      if (best && best.priority !== second?.priority) input.from = best.from;
    }
  }
}

function isSender({ type, json }: EditorNode): boolean {
  return SENDERS.test(type) || objectOf(json.properties)?.ue_convert === true;
}

/** Whether an input can take a wireless link. In newer workflows, a widget must opt in to one. */
function isFree(node: EditorNode, { from, name, isWidget }: EditorInput): boolean {
  const settings = settingsOf(node);
  if (from || settings.rejects_ue_links || objectOf(settings.input_ue_unconnectable)?.[name]) {
    return false;
  }
  const asking = objectOf(settings.widget_ue_connectable);
  return !isWidget || asking === undefined || asking[name] === true;
}

function broadcastsOf(
  sender: EditorNode,
  nodes: Map<string, EditorNode>,
  groups: JsonObject[],
): Broadcast[] {
  const settings = settingsOf(sender);
  const old = sender.type === 'Anything Everywhere?' ? listOf(sender.json.widgets_values) : [];
  const [title, name, group] = ['title', 'input', 'group'].map((kind, position) =>
    patternOf(settings[`${kind}_regex`] ?? old[position], settings[`${kind}_regex_invert`]),
  );
  const restricts = (rule: JsonValue | undefined, isSame: () => boolean): boolean =>
    Number(rule) === 1 ? !isSame() : Number(rule) === 2 && isSame();
  const allows = (node: EditorNode, input: EditorInput): boolean =>
    (title?.(node.title ?? node.type) ?? true) &&
    (name?.(input.label) ?? true) &&
    (!group || groups.some((box) => contains(box, node) && group(asText(box.title)))) &&
    !restricts(settings.color_restricted, () => node.json.color === sender.json.color) &&
    !restricts(settings.group_restricted, () =>
      groups.some((box) => contains(box, node) && contains(box, sender)),
    );

  const sendsSeed = sender.type === 'Seed Everywhere' || settings.seed_inputs === true;
  const sendsPrompts = sender.type === 'Prompts Everywhere';
  const priority =
    numberOf(settings.priority) ??
    10 +
      (sendsSeed || sendsPrompts ? 10 : 0) +
      ((title ?? name ?? group) ? 20 : 0) +
      (settings.group_restricted ? 3 : 0) +
      (settings.color_restricted ? 6 : 0);

  const sent = sentBy(sender, nodes);
  const byType = groupBy(sent, ({ type }) => type);
  return sent.map(({ from, type, label, slot }) => {
    const isMeant = (input: EditorInput): boolean => {
      if (sendsSeed) return /seed/.test(input.name);
      if (!sendsPrompts) return byType.get(type)?.length === 1 || input.label === label;
      const polarity = slot === 0 ? 'positive' : 'negative';
      const names = [input.name, input.label];
      return names.some(
        (one) => POLARITY_INPUTS[polarity].test(one) || (slot === 0 && one === 'prompt'),
      );
    };
    return {
      from,
      type,
      priority,
      reaches: (node, input) => isMeant(input) && allows(node, input),
    };
  });
}

/** The pack's own nodes send what is wired to them, and any other node its outputs. */
function sentBy(
  sender: EditorNode,
  nodes: Map<string, EditorNode>,
): { from: Output; type: string; label: string; slot: number }[] {
  if (!SENDERS.test(sender.type) || sender.type === 'Seed Everywhere') {
    const silent = objectOf(settingsOf(sender).output_not_broadcasting);
    return sender.outputs.flatMap(({ name, type }, slot) =>
      silent?.[name] === true ? [] : [{ from: { node: sender.id, slot }, type, label: name, slot }],
    );
  }
  return sender.inputs.flatMap(({ from, type, label }, slot) => {
    if (!from) return [];
    const origin = nodes.get(from.node)?.outputs[from.slot]?.type;
    // A socket that takes anything is renamed after the type that it was given.
    const known = [origin ?? '', type].find((candidate) => !isAnyType(candidate)) ?? label;
    return [{ from, type: known, label, slot }];
  });
}

function settingsOf({ json }: EditorNode): JsonObject {
  const properties = objectOf(json.properties);
  return { ...properties, ...objectOf(properties?.ue_properties) };
}

/**
 * A file must not get to run a regular expression here, so only words, anchors and `|` are
 * understood. Anything else matches nothing.
 */
function patternOf(
  source?: JsonValue,
  invert?: JsonValue,
): ((text: string) => boolean) | undefined {
  const pattern = textOf(source)?.slice(0, 200);
  if (!pattern || pattern === '.*') return undefined;
  const choices = pattern.split('|').map((choice) => choice.replace(/^\^?\.\*|\.\*\$?$/g, ''));
  return (text) =>
    choices.some((choice) => `^${text.slice(0, 200)}$`.includes(choice)) !== (invert === true);
}

function contains(group: JsonObject, { json }: EditorNode): boolean {
  const [left = 0, top = 0, width = 0, height = 0] = listOf(group.bounding)
    .slice(0, 4)
    .map(numberOf);
  // Some editors wrote a position as an object with the keys 0 and 1.
  const position = objectOf(json.pos);
  const [x = NaN, y = NaN] = [0, 1].map((axis) =>
    numberOf(position?.[axis] ?? listOf(json.pos)[axis]),
  );
  return x >= left && x <= left + width && y >= top && y <= top + height;
}
