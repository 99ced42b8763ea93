/** The words of a sampler's or schedule's identifier that AUTOMATIC1111 spells another way. */
const WORDS = new Map([
  ['euler', 'Euler'],
  ['heun', 'Heun'],
  ['ancestral', 'a'],
  ['a', 'a'],
  ['dpmpp', 'DPM++'],
  ['unipc', 'UniPC'],
  ['fast', 'fast'],
  ['adaptive', 'adaptive'],
]);
const IDENTIFIER = /^[a-z\d]+(?:_[a-z\d]+)*$/;

/** Its UI takes only its own labels: `Euler a` for `k_euler_a` and `euler_ancestral`. */
export function samplerLabel(name: string): string {
  if (!IDENTIFIER.test(name)) return name;
  const joined = name
    .replace(/^k_|_gpu$/g, '')
    .replace('dpm_2', 'dpm2')
    .replace('uni_pc', 'unipc');
  return label(joined, (word) => WORDS.get(word) ?? word.toUpperCase());
}

export function schedulerLabel(name: string): string {
  if (!IDENTIFIER.test(name)) return name;
  return label(name.replace('ddim_uniform', 'ddim'), (word) =>
    /^(?:sgm|ddim|kl)$/.test(word)
      ? word.toUpperCase()
      : word.charAt(0).toUpperCase() + word.slice(1),
  );
}

function label(identifier: string, spell: (word: string) => string): string {
  return identifier.split('_').map(spell).join(' ');
}
