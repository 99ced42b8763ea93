import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SearchRows1798750000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // All of this is derived. Version 0 has the new index built in the background. A short pending
    // list keeps lookups quick where nothing vacuums it.
    await runner.query(`
      DROP FUNCTION look_up_words;
      DROP TABLE postings, facets, facet_counts, search_texts, index_rebuilds, index_versions;

      CREATE TABLE search_rows (
        session_key integer NOT NULL
          CONSTRAINT search_rows_session_fkey REFERENCES sessions ON DELETE CASCADE,
        index integer NOT NULL,
        timestamp timestamp(3) with time zone NOT NULL,
        seed numeric,
        terms tsvector NOT NULL,
        settings text[] NOT NULL,
        CONSTRAINT search_rows_pkey PRIMARY KEY (session_key, index)
      );
      CREATE INDEX search_rows_terms_idx ON search_rows USING gin (terms, (ARRAY[session_key]))
        WITH (gin_pending_list_limit = 256);
      CREATE INDEX search_rows_timestamp_idx ON search_rows (timestamp);
      CREATE INDEX search_rows_seed_idx ON search_rows (seed);

      CREATE TABLE term_counts (
        session_key integer NOT NULL
          CONSTRAINT term_counts_session_fkey REFERENCES sessions ON DELETE CASCADE,
        term text COLLATE "C" NOT NULL,
        count integer NOT NULL,
        CONSTRAINT term_counts_pkey PRIMARY KEY (session_key, term)
      ) WITH (fillfactor = 80);
      CREATE INDEX term_counts_term_idx ON term_counts (term, session_key);

      CREATE INDEX iterations_heirs_idx ON iterations (session_key, parent_index, index)
        WHERE erased OR operation = 'edit' OR (operation <> 'generate' AND prompt = '');

      CREATE TABLE index_version (version integer NOT NULL);
      INSERT INTO index_version VALUES (0);

      CREATE TABLE index_rebuilds (
        session_key integer CONSTRAINT index_rebuilds_pkey PRIMARY KEY
          CONSTRAINT index_rebuilds_session_fkey REFERENCES sessions ON DELETE CASCADE,
        next_index integer NOT NULL
      );
    `);
    // A function, for its settings. The planner takes each lookup to match a fixed share of the
    // table, so in a large library it would compile the query or scan, at many times the cost.
    await runner.query(`
      CREATE FUNCTION look_up_words(
        relations text[], texts text[], terms text[], key_sets text[],
        first_session integer, last_session integer, most_candidates integer
      ) RETURNS TABLE (words json, candidates integer) LANGUAGE plpgsql STABLE
      SET jit = off SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
      BEGIN
        RETURN QUERY SELECT found.* FROM unnest(relations, texts, terms, key_sets)
          WITH ORDINALITY AS asked (relation, text, term, keys, position), LATERAL (
          SELECT json_agg(DISTINCT word) FILTER (WHERE EXISTS (
            SELECT FROM term_counts WHERE term = candidate.term
              AND session_key BETWEEN first_session AND last_session OFFSET 0
          )), count(*)::int FROM (
            SELECT asked.text COLLATE "C" AS word, asked.term COLLATE "C" WHERE relation = 'is'
            UNION ALL
            SELECT word, term FROM words
            WHERE relation = 'resembles' AND keys && asked.keys::int[]
            UNION ALL
            (SELECT word, term FROM words
             WHERE relation IN ('starts', 'holds') AND keys @> asked.keys::int[] AND word <> asked.text
               AND CASE relation
                 WHEN 'starts' THEN starts_with(word, asked.text)
                 ELSE strpos(substr(word, 2), asked.text) > 0 END
             LIMIT most_candidates)
          ) AS candidate
        ) AS found ORDER BY position;
      END $$
    `);
  }

  down(): Promise<void> {
    throw new Error('The way back to an earlier version is a backup.');
  }
}
