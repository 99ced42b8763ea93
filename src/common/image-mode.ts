export const IMAGE_MODES = ['full', 'preview', 'none'] as const;

export type ImageMode = (typeof IMAGE_MODES)[number];
