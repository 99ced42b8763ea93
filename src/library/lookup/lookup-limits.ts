// Apart from the DTO, so that a command can know them without loading Nest.
export const MAX_LOOKUP_HASHES = 500;
export const MAX_HOLDERS = 16;
