/** A graph from `{id: [type, inputs, title]}`, where an input `[id, slot]` is a link. */
export function graphOf(specs, form = 'comfyui-api') {
  const nodes = Object.entries(specs).map(([id, [type, inputs = {}, title = null]]) => {
    const entries = Object.entries(inputs);
    const links = entries
      .filter(([, value]) => Array.isArray(value))
      .map(([name, [node, output = 0]]) => [name, { node, output: String(output) }]);
    const values = Object.fromEntries(entries.filter(([, value]) => !Array.isArray(value)));
    return { id, type, title, values, links: Object.fromEntries(links) };
  });
  return feeding({ form, nodes }, 'save' in specs ? ['save'] : Object.keys(specs));
}

export const TEXT_TO_IMAGE = {
  loader: ['CheckpointLoaderSimple', { ckpt_name: 'base.safetensors' }],
  good: ['CLIPTextEncode', { text: 'a heron', clip: ['loader', 1] }],
  bad: ['CLIPTextEncode', { text: 'blur', clip: ['loader', 1] }],
  empty: ['EmptyLatentImage', { width: 512, height: 512 }],
  sampler: [
    'KSampler',
    {
      seed: 7,
      steps: 20,
      model: ['loader'],
      positive: ['good'],
      negative: ['bad'],
      latent_image: ['empty'],
    },
  ],
  decode: ['VAEDecode', { samples: ['sampler'], vae: ['loader', 2] }],
  save: ['SaveImage', { images: ['decode'], filename_prefix: 'out' }],
};

/** The specs with some nodes added, and some inputs of others replaced. */
export function edited(specs, changes) {
  const entries = Object.entries(changes).map(([id, change]) => [
    id,
    Array.isArray(change) ? change : [specs[id][0], { ...specs[id][1], ...change }, specs[id][2]],
  ]);
  return { ...specs, ...Object.fromEntries(entries) };
}

/** The text-to-image graph with a chain of LoRAs, each `[name, strength]`. */
export function withLoras(...loras) {
  let last = 'loader';
  const chain = {};
  for (const [at, [lora_name, strength_model]] of loras.entries()) {
    chain[`lora${at}`] = [
      'LoraLoader',
      { lora_name, strength_model, model: [last], clip: [last, 1] },
    ];
    last = `lora${at}`;
  }
  const clip = [last, 1];
  return edited(TEXT_TO_IMAGE, {
    ...chain,
    good: { clip },
    bad: { clip },
    sampler: { model: [last] },
  });
}

function upstreamOf({ nodes }, ids) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const reached = new Set(ids);
  for (const id of reached) {
    for (const link of Object.values(byId.get(id).links)) reached.add(link.node);
  }
  return reached;
}

/** Without the nodes that feed none of the sinks, as a reader gives it. */
function feeding(graph, sinks) {
  const reached = upstreamOf(graph, sinks);
  return { ...graph, nodes: graph.nodes.filter(({ id }) => reached.has(id)) };
}

/** `random(n)` gives a whole number below n. */
const pick = (items, random) => items[random(items.length)];

function shuffle(items, random) {
  const shuffled = [...items];
  for (let at = shuffled.length - 1; at > 0; at--) {
    const other = random(at + 1);
    [shuffled[at], shuffled[other]] = [shuffled[other], shuffled[at]];
  }
  return shuffled;
}

/** The same graph with other ids, and its nodes and their inputs in another order. */
export function shuffled(graph, random) {
  const ids = new Map(shuffle(graph.nodes, random).map(({ id }, at) => [id, String(at)]));
  const nodes = graph.nodes.map((node) => ({
    ...node,
    id: ids.get(node.id),
    values: Object.fromEntries(shuffle(Object.entries(node.values), random)),
    links: Object.fromEntries(
      shuffle(Object.entries(node.links), random).map(([name, link]) => [
        name,
        { ...link, node: ids.get(link.node) },
      ]),
    ),
  }));
  return { ...graph, nodes: shuffle(nodes, random) };
}

/** Few types and few values, so that many nodes are twins. */
export function randomGraph(size, random, { types = 5, values = 3 } = {}) {
  const nodes = [];
  const unused = [];
  for (let at = 0; at < size; at++) {
    const type = random(types);
    const names = at === 0 ? [] : ['a', 'b', 'c'].slice(0, type % 4);
    const links = names.map((name) => {
      const source = unused.length > 0 && random(4) > 0 ? unused.pop() : pick(nodes, random).id;
      return [name, { node: source, output: String(random(2)) }];
    });
    nodes.push({
      id: `n${at}`,
      type: `Type${type}`,
      title: null,
      values: { amount: random(values), mode: `mode ${random(values)}` },
      links: Object.fromEntries(links),
    });
    unused.push(`n${at}`);
  }
  const links = unused.map((node, at) => [`image${at}`, { node, output: '0' }]);
  const save = {
    id: 'save',
    type: 'Save',
    title: null,
    values: {},
    links: Object.fromEntries(links),
  };
  return { form: 'comfyui-api', nodes: [...nodes, save] };
}

const linksOf = ({ nodes }) =>
  nodes.flatMap((node) => Object.entries(node.links).map(([name, link]) => ({ node, name, link })));

/** Each changes a graph as one edit would, and returns false if it finds no place to. */
const EDITS = {
  value(graph, random) {
    const places = graph.nodes.flatMap((node) =>
      Object.keys(node.values)
        .filter((name) => !name.startsWith('filename') && !(name in node.links))
        .map((name) => [node.values, name]),
    );
    const [values, name] = pick(places, random);
    // Often a value that a twin has.
    const other = pick(graph.nodes, random).values[name];
    const isFresh = other === undefined || typeof other === 'object' || other === values[name];
    values[name] = isFresh ? `not ${JSON.stringify(values[name])}` : other;
  },
  link(graph, random) {
    const { node, link } = pick(linksOf(graph), random);
    const source = pick(graph.nodes, random);
    const feedsSomething = linksOf(graph).some((each) => each.link.node === source.id);
    if (!feedsSomething || source.id === link.node) return false;
    if (upstreamOf(graph, [source.id]).has(node.id)) return false;
    link.node = source.id;
  },
  unlink(graph, random) {
    const { node, name } = pick(linksOf(graph), random);
    Reflect.deleteProperty(node.links, name);
  },
  insert(graph, random) {
    const { link: first } = pick(linksOf(graph), random);
    const end = { ...first };
    // A twin of a node that takes an input.
    const { type, values } = pick(linksOf(graph), random).node;
    for (const { link } of linksOf(graph)) {
      if (link.node === end.node && link.output === end.output) {
        Object.assign(link, { node: 'new', output: '0' });
      }
    }
    graph.nodes.push({ id: 'new', type, title: null, values, links: { a: end } });
  },
  bypass(graph, random) {
    const { node, link: through } = pick(linksOf(graph), random);
    const uses = linksOf(graph).filter(({ link }) => link.node === node.id);
    if (uses.length === 0 || new Set(uses.map(({ link }) => link.output)).size > 1) return false;
    for (const { link } of uses) Object.assign(link, through);
  },
  replace(graph, random) {
    pick(graph.nodes, random).type = 'SomethingNew';
  },
};

export const EDIT_KINDS = Object.keys(EDITS);

/** The graph after one edit of that kind, or undefined if the draw found no place for one. */
export function mutated(graph, kind, random) {
  const copy = structuredClone(graph);
  const sources = new Set(linksOf(graph).map(({ link }) => link.node));
  const sinks = graph.nodes.map(({ id }) => id).filter((id) => !sources.has(id));
  return EDITS[kind](copy, random) === false ? undefined : feeding(copy, sinks);
}

/** Whether two graphs with one sink each are the same but for their ids. */
export function isSameGraph(a, b) {
  const spell = ({ nodes }) => {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const sources = new Set(linksOf({ nodes }).map(({ link }) => link.node));
    const numbers = new Map([[nodes.find(({ id }) => !sources.has(id)).id, 0]]);
    const lines = [];
    for (const id of numbers.keys()) {
      const { type, values, links } = byId.get(id);
      const wires = Object.keys(links)
        .sort()
        .map((name) => {
          if (!numbers.has(links[name].node)) numbers.set(links[name].node, numbers.size);
          return [name, numbers.get(links[name].node), links[name].output];
        });
      lines.push([type, Object.entries(values).sort(), wires]);
    }
    return JSON.stringify(lines);
  };
  return spell(a) === spell(b);
}

/** A seeded `random(n)`. */
export function seededRandom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}
