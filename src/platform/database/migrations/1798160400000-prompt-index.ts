import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PromptIndex1798160400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Free space lets a posting grow in place, which touches no index. A short pending list keeps
    // lookups quick where nothing vacuums it.
    await runner.query(`
      CREATE TABLE postings (
        session_key integer NOT NULL
          CONSTRAINT postings_session_fkey REFERENCES sessions ON DELETE CASCADE,
        block integer NOT NULL,
        lowest_bit integer NOT NULL,
        term text COLLATE "C" NOT NULL,
        bits bit varying NOT NULL,
        CONSTRAINT postings_pkey PRIMARY KEY (term, session_key, block)
      ) WITH (fillfactor = 80);
      CREATE INDEX postings_block_idx ON postings (session_key, block);

      CREATE TABLE words (
        key bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT words_pkey PRIMARY KEY,
        term text COLLATE "C" NOT NULL,
        word text COLLATE "C" NOT NULL,
        keys integer[] NOT NULL
      );
      CREATE INDEX words_term_idx ON words (term);
      CREATE INDEX words_keys_idx ON words USING gin (keys) WITH (gin_pending_list_limit = 64);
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
            SELECT FROM postings WHERE term = candidate.term
              AND session_key BETWEEN first_session AND last_session OFFSET 0
          )), count(*)::int FROM (
            SELECT asked.text COLLATE "C" AS word, asked.term COLLATE "C" WHERE relation = 'is'
            UNION ALL
            SELECT word, term FROM words
            WHERE relation = 'resembles' AND keys && asked.keys::int[]
            UNION ALL
            (SELECT word, term FROM words
             WHERE relation IN ('starts', 'ends', 'holds')
               AND keys @> asked.keys::int[] AND word <> asked.text
               AND CASE relation
                 WHEN 'starts' THEN starts_with(word, asked.text)
                 WHEN 'ends' THEN right(word, length(asked.text)) = asked.text
                 ELSE strpos(word, asked.text) > 1 END
             LIMIT most_candidates)
          ) AS candidate
        ) AS found ORDER BY position;
      END $$
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION look_up_words; DROP TABLE words, postings');
  }
}
