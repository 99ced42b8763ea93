/** An editor node. `links` names the source of each input: `'loader'`, `['loader', 1]`, or a bare type. */
export const drawn = (type, values = [], links = {}, outputs = [], rest = {}) => ({
  type,
  values,
  links,
  outputs,
  rest,
});

export const box = (text) => drawn('Odd Text Box', [text], {}, ['STRING']);

export const plainNodes = () => ({
  loader: drawn('CheckpointLoaderSimple', ['base.safetensors'], {}, ['MODEL', 'CLIP', 'VAE']),
  good: drawn('CLIPTextEncode', ['a heron'], {}, ['CONDITIONING']),
  bad: drawn('CLIPTextEncode', ['blur'], {}, ['CONDITIONING']),
  sampler: drawn(
    'KSampler',
    [7, 'fixed', 20, 6.5, 'euler', 'karras', 1],
    { model: 'loader', positive: 'good', negative: 'bad' },
    ['IMAGE'],
  ),
  save: drawn('SaveImage', ['out'], { images: 'sampler' }),
});

/** The workflow that the editor would store for these nodes. */
export function workflowOf(drawing, rest = {}) {
  const links = [];
  const nodes = Object.entries(drawing).map(([id, node]) => ({
    id,
    type: node.type,
    widgets_values: node.values,
    outputs: node.outputs.map((type) => ({ name: type, type })),
    inputs: Object.entries(node.links).map(([name, source], toSlot) => {
      const [from, slot = 0] = [source].flat();
      const type = drawing[from]?.outputs[slot] ?? from;
      const link =
        from in drawing ? links.push([links.length + 1, from, slot, id, toSlot, type]) : null;
      return {
        name,
        type,
        link,
        ...(/^(?:STRING|INT)$/.test(type) && !/^input/.test(name) && { widget: { name } }),
      };
    }),
    ...node.rest,
  }));
  return { nodes, links, ...rest };
}
