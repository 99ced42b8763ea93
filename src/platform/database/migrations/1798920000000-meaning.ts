import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Meaning1798920000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE word_vectors (
        word_key bigint NOT NULL CONSTRAINT word_vectors_word_fkey REFERENCES words ON DELETE CASCADE,
        model text NOT NULL,
        vector bytea NOT NULL,
        CONSTRAINT word_vectors_pkey PRIMARY KEY (word_key, model)
      );
      CREATE INDEX iterations_judged_idx ON iterations (session_key, index)
        WHERE rating <> 0 OR note IS NOT NULL;
      CREATE INDEX iterations_noted_idx ON iterations (session_key, index) WHERE note IS NOT NULL;
    `);
    // As before, but a word that only hidden sessions have is not in use.
    await runner.query(`
      CREATE OR REPLACE FUNCTION look_up_words(
        relations text[], texts text[], terms text[], key_sets text[],
        first_session integer, last_session integer, most_candidates integer
      ) RETURNS TABLE (words json, candidates integer) LANGUAGE plpgsql STABLE
      SET jit = off SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
      DECLARE
        hidden integer[] := ARRAY(SELECT key FROM sessions WHERE id IS NULL);
      BEGIN
        RETURN QUERY SELECT found.* FROM unnest(relations, texts, terms, key_sets)
          WITH ORDINALITY AS asked (relation, text, term, keys, position), LATERAL (
          SELECT json_agg(DISTINCT word) FILTER (WHERE EXISTS (
            SELECT FROM term_counts WHERE term = candidate.term AND session_key <> ALL (hidden)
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
