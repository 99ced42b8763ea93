/** AUTOMATIC1111's labels, each with what other generators call the same thing. */
const SAMPLERS = bySpelling({
  'DPM++ 2M': ['dpmpp_2'],
  'DPM++ SDE': [],
  'DPM++ 2M SDE': [],
  'DPM++ 2M SDE Heun': [],
  'DPM++ 2S a': ['dpmpp_2_a'],
  'DPM++ 3M SDE': [],
  'Euler a': [],
  Euler: [],
  LMS: [],
  Heun: [],
  DPM2: ['kdpm_2'],
  'DPM2 a': ['kdpm_2_a'],
  'DPM fast': [],
  'DPM adaptive': [],
  Restart: [],
  DDIM: [],
  'DDIM CFG++': [],
  PLMS: ['pndm'],
  UniPC: ['uni_pc_bh2'],
  LCM: [],
});
const SCHEDULES = bySpelling({
  Automatic: [],
  Uniform: ['discrete', 'native'],
  Karras: ['k'],
  Exponential: [],
  Polyexponential: [],
  'SGM Uniform': ['trailing'],
  'KL Optimal': [],
  'Align Your Steps': ['ays'],
  Simple: [],
  Normal: [],
  DDIM: ['ddim_uniform'],
  Beta: ['BetaSampling'],
});

function bySpelling(labels: Record<string, string[]>): Map<string, string> {
  return new Map(
    Object.entries(labels).flatMap(([label, others]) =>
      [label, ...others].map((name) => [fold(name), label] as const),
    ),
  );
}

/** `k_euler_ancestral`, `SamplerEulerAncestral` and `Euler a` all give `eulera`. */
function fold(name: string): string {
  return name
    .toLowerCase()
    .replace(/^(?:k_|sample[r_])|_gpu|scheduler$/g, '')
    .replace('ancestral', 'a')
    .replaceAll('+', 'p')
    .replace(/[\s_]/g, '');
}

export function scheduleLabel(name: string): string | undefined {
  return SCHEDULES.get(fold(name));
}

/** The label of a sampler, and of the schedule that ends its name, as in `dpmpp_2m_k`. */
export function samplerLabels(name: string): { sampler?: string; schedule?: string } {
  const folded = fold(name);
  for (const [ending, schedule] of [['', undefined] as const, ...SCHEDULES]) {
    const sampler = SAMPLERS.get(folded.slice(0, folded.length - ending.length));
    if (sampler && folded.endsWith(ending)) return { sampler, schedule };
  }
  return {};
}
