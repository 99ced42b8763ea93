/** Postgres advisory locks share one space of numbers, so all of ours are listed here. */
export const ADVISORY_LOCKS = {
  migrations: 0x70656e01,
  imageRemoval: 0x70656e02,
  thumbnails: 0x70656e04,
  imageStore: 0x70656e05,
  /** These two are taken with a second number: for the namespace, and for the run. */
  activity: 0x70656e06,
  runs: 0x70656e07,
} as const;
