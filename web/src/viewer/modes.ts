export const MODES = ['side-by-side', 'slider', 'flicker', 'heat-map'] as const;

export type Mode = (typeof MODES)[number];

export const DEFAULT_MODE: Mode = 'side-by-side';
