export const MAX_PICTURE_HITS = 50;
/** Below this similarity, two pictures have nothing to do with each other. */
export const RELATED = 0.3;
