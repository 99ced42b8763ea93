export const ON_CONFLICT = ['fail', 'skip', 'replace'] as const;

export type OnConflict = (typeof ON_CONFLICT)[number];
