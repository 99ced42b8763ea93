export const IMAGE_MODES = ['full', 'preview', 'attached', 'none'] as const;

export type ImageMode = (typeof IMAGE_MODES)[number];
