export const IMAGES_MODES = ['full', 'preview', 'none'] as const;

export type ImagesMode = (typeof IMAGES_MODES)[number];
