// Nearly every request reads an iteration. These prepared statements take about 60% of the CPU time
// of TypeORM's `findOneBy`, and bring its labels and linked inputs in the same query.
const COMMON = `
  i.index, i.prompt, json_build_object('width', i.width, 'height', i.height) AS dimensions,
  i.parameters, i.timestamp, i.parent_index AS "parentIndex", i.parent_by AS "parentBy", i.source,
  i.image, i.operation, i.revised_prompt AS "revisedPrompt", i.rating, i.note, i.metadata, i.given,
  ARRAY(SELECT l.name FROM labels l
        WHERE l.session_key = i.session_key AND l.iteration_index = i.index
        ORDER BY l.name COLLATE "C") AS labels`;

/** Selects an `Iteration` from `iterations i`. */
export const ITERATION_COLUMNS = `${COMMON}, CASE WHEN i.inputs IS NULL THEN '[]'
  ELSE link_inputs(i.session_key, i.index, i.image_hash, i.inputs) END AS inputs`;

/** Selects a `StoredIteration`, with its labels, from `iterations i`. */
export const STORED_COLUMNS = `${COMMON}, coalesce(i.inputs, '[]') AS inputs,
  i.file_ratings AS "fileRatings"`;

/** About how many bytes of text a row of `iterations i` has. */
export const ITERATION_BYTES = `octet_length(i.prompt) + octet_length(i.parameters::text)
  + coalesce(octet_length(i.revised_prompt), 0) + coalesce(octet_length(i.note), 0)
  + coalesce(octet_length(i.inputs::text), 0) + coalesce(octet_length(i.metadata::text), 0)`;

/** The size of the sidecars of `iterations i`, which Postgres knows without reading them. */
export const SIDECAR_BYTES = `(SELECT coalesce(sum(octet_length(s.bytes)), 0)::int FROM sidecars s
  WHERE s.session_key = i.session_key AND s.iteration_index = i.index)`;

/**
 * One row of session `$1`, as `i`. `OFFSET 0` makes Postgres look each row up by its key. Without
 * it, stale statistics can lead the planner to scan the whole of a large session.
 */
export const rowAt = (index: string, sessionKey = '$1'): string =>
  `LATERAL (SELECT * FROM iterations WHERE session_key = ${sessionKey} AND index = ${index} OFFSET 0) i`;
