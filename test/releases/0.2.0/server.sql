
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.link_inputs(own_key integer, own_index integer, own_hash text, inputs json) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
  DECLARE
    input json;
    linked json[] := '{}';
    hash text;
    how text;
    found_key int;
    found_index int;
  BEGIN
    FOR input IN SELECT json_array_elements(inputs) LOOP
      hash := input ->> 'imageHash';
      how := 'given';
      SELECT session_key, index INTO found_key, found_index FROM iterations
      WHERE session_key = own_key AND index = (input ->> 'index')::int AND NOT erased;
      IF found_key IS NULL THEN
        how := 'hash';
        -- A picture that the library has or had is never taken for another of the same name.
        IF NOT EXISTS (SELECT FROM iterations WHERE image_hash = hash) THEN
          how := 'name';
          hash := NULL;
          IF json_typeof(input -> 'image') IS DISTINCT FROM 'object' THEN
            SELECT image_hash INTO hash FROM iterations
            WHERE source ->> 'fileName' = input ->> 'fileName'
              AND image_hash IS DISTINCT FROM own_hash AND image_hash IS NOT NULL LIMIT 1;
            IF EXISTS (SELECT FROM iterations WHERE source ->> 'fileName' = input ->> 'fileName'
                       AND image_hash <> hash AND image_hash IS DISTINCT FROM own_hash) THEN
              hash := NULL;
            END IF;
          END IF;
        END IF;
        -- The OFFSET keeps the planner on the image index while a session has no statistics.
        SELECT session_key, index INTO found_key, found_index
        FROM (SELECT session_key, index, erased FROM iterations WHERE image_hash = hash OFFSET 0) i
        WHERE NOT erased AND (session_key, index) <> (own_key, own_index)
          AND (SELECT id FROM sessions WHERE key = session_key) IS NOT NULL
        ORDER BY session_key <> own_key, session_key, index LIMIT 1;
      END IF;
      linked := linked || json_build_object(
        'role', input -> 'role', 'fileName', input -> 'fileName', 'imageHash', input -> 'imageHash',
        'sessionId', (SELECT id FROM sessions WHERE key = found_key), 'index', found_index,
        'matchedBy', CASE WHEN found_key IS NOT NULL THEN how END, 'image', input -> 'image');
    END LOOP;
    RETURN to_json(linked);
  END $$;
CREATE FUNCTION public.look_up_words(relations text[], texts text[], terms text[], key_sets text[], first_session integer, last_session integer, most_candidates integer) RETURNS TABLE(words json, candidates integer)
    LANGUAGE plpgsql STABLE
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
      END $$;
CREATE FUNCTION public.open_snapshot_read() RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET cursor_tuple_fraction TO '1'
    AS $$
      DECLARE
        result refcursor := 'snapshot_read';
      BEGIN
        OPEN result NO SCROLL FOR EXECUTE current_setting('pentimento.snapshot_read');
        RETURN true;
      EXCEPTION WHEN OTHERS THEN
        RETURN false;
      END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.api_keys (
    id text NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    read_only boolean NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    revoked_at timestamp(3) with time zone
);
CREATE TABLE public.facet_counts (
    session_key integer NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    count integer NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.facets (
    session_key integer NOT NULL,
    block integer NOT NULL,
    lowest_bit integer NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    bits bit varying NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.input_pictures (
    session_key integer NOT NULL,
    iteration_index integer NOT NULL,
    hash text NOT NULL
);
CREATE TABLE public.iterations (
    session_key integer NOT NULL,
    index integer NOT NULL,
    prompt text NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    parameters json NOT NULL,
    "timestamp" timestamp(3) with time zone NOT NULL,
    parent_index integer,
    source json,
    image_hash text,
    image json,
    erased boolean NOT NULL,
    operation text DEFAULT 'generate'::text NOT NULL,
    revised_prompt text,
    inputs json,
    parent_by text DEFAULT 'order'::text NOT NULL,
    rating smallint DEFAULT 0 NOT NULL,
    note text,
    given text[]
);
CREATE VIEW public.held_images AS
 SELECT iterations.image_hash AS hash,
    iterations.session_key,
    iterations.index
   FROM public.iterations
  WHERE ((iterations.image_hash IS NOT NULL) AND (NOT iterations.erased))
UNION ALL
 SELECT input_pictures.hash,
    input_pictures.session_key,
    input_pictures.iteration_index AS index
   FROM public.input_pictures;
CREATE UNLOGGED TABLE public.image_holds (
    id uuid NOT NULL,
    hashes text[],
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.image_keys (
    hash text NOT NULL,
    key text NOT NULL
);
CREATE TABLE public.index_rebuilds (
    part text NOT NULL,
    session_key integer NOT NULL,
    next_index integer NOT NULL
);
CREATE TABLE public.index_versions (
    part text NOT NULL,
    version integer NOT NULL
);
CREATE TABLE public.labels (
    session_key integer NOT NULL,
    name text NOT NULL,
    iteration_index integer NOT NULL
);
CREATE TABLE public.library (
    id uuid NOT NULL,
    is_new boolean NOT NULL
);
CREATE TABLE public.pentimento_migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);
CREATE SEQUENCE public.pentimento_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pentimento_migrations_id_seq OWNED BY public.pentimento_migrations.id;
CREATE TABLE public.postings (
    session_key integer NOT NULL,
    block integer NOT NULL,
    lowest_bit integer NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    bits bit varying NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.receipts (
    session_key integer NOT NULL,
    idempotency_key text NOT NULL,
    request_hash text NOT NULL,
    iteration_index integer NOT NULL,
    session_created boolean NOT NULL
);
CREATE TABLE public.released_images (
    hash text NOT NULL
);
CREATE TABLE public.retired_image_keys (
    key text NOT NULL
);
CREATE TABLE public.search_texts (
    session_key integer NOT NULL,
    index integer NOT NULL,
    source_index integer,
    text text NOT NULL
);
CREATE TABLE public.sessions (
    key integer NOT NULL,
    id text,
    name text NOT NULL,
    iteration_count integer NOT NULL,
    current_index integer,
    created_at timestamp(3) with time zone NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL,
    erased_count integer DEFAULT 0 NOT NULL,
    is_staged boolean DEFAULT false NOT NULL
);
ALTER TABLE public.sessions ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sidecars (
    session_key integer NOT NULL,
    iteration_index integer NOT NULL,
    name text NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.starter_sessions (
    session_key integer NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.thumbnails (
    hash text NOT NULL,
    serial integer NOT NULL,
    version smallint NOT NULL,
    signature bytea,
    picture bytea
);
ALTER TABLE ONLY public.thumbnails ALTER COLUMN picture SET STORAGE EXTERNAL;
ALTER TABLE public.thumbnails ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.thumbnails_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.words (
    key bigint NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    word text NOT NULL COLLATE pg_catalog."C",
    keys integer[] NOT NULL
);
ALTER TABLE public.words ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.words_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE ONLY public.pentimento_migrations ALTER COLUMN id SET DEFAULT nextval('public.pentimento_migrations_id_seq'::regclass);
INSERT INTO public.api_keys VALUES ('fac16dd912c1', 'writer', 'b68067d380aa18a5003d7334def499caaf3aaef2c635bfa5d36b2ee6ddff8542', false, '2026-12-31 08:47:40.674+00', NULL);
INSERT INTO public.api_keys VALUES ('7d01a7c38566', 'reader', 'e0bfae853ea31798dac924d8afee7b15ce05b91464170453f3d29e5c8b4820a3', true, '2026-12-31 08:47:46.544+00', NULL);
INSERT INTO public.api_keys VALUES ('63e09f57eaac', 'revoked', '06234e7ff92d231f563de363ad4bb2475ff78898b4413b20549ade74cdeb5d5f', false, '2026-12-31 08:47:52.352+00', '2026-12-31 08:47:58.329+00');
INSERT INTO public.facet_counts VALUES (1, 'model sdxl', 1);
INSERT INTO public.facet_counts VALUES (2, 'sampler Euler', 4);
INSERT INTO public.facet_counts VALUES (3, 'model base.safetensors', 2);
INSERT INTO public.facet_counts VALUES (3, 'sampler euler', 2);
INSERT INTO public.facet_counts VALUES (9, 'sampler Euler', 2);
INSERT INTO public.facets VALUES (1, 0, 0, 'steps 00000000000000000020', B'1');
INSERT INTO public.facets VALUES (1, 0, 0, 'seed 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (1, 0, 0, 'seed1 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (1, 0, 0, 'seed2 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (1, 0, 1, 'steps 00000000000000000030', B'1');
INSERT INTO public.facets VALUES (1, 0, 1, 'model sdxl', B'1');
INSERT INTO public.facets VALUES (1, 0, 1, 'seed 18446744073709551615', B'1');
INSERT INTO public.facets VALUES (1, 0, 1, 'seed1 1', B'1');
INSERT INTO public.facets VALUES (1, 0, 1, 'seed2 18', B'1');
INSERT INTO public.facets VALUES (1, 0, 4, 'pixels 00000000000000004096', B'1');
INSERT INTO public.facets VALUES (1, 0, 4, 'size 64x64', B'1');
INSERT INTO public.facets VALUES (1, 0, 0, 'size 16x12', B'1011');
INSERT INTO public.facets VALUES (1, 0, 0, 'pixels 00000000000000000192', B'1011');
INSERT INTO public.facets VALUES (1, 0, 0, 'aspect 00000000000000000001.33', B'1011');
INSERT INTO public.facets VALUES (1, 0, 0, 'rating 00000000000000000001', B'111011');
INSERT INTO public.facets VALUES (1, 0, 4, 'aspect 00000000000000000001', B'11');
INSERT INTO public.facets VALUES (1, 0, 5, 'pixels 00000000000000000016', B'1');
INSERT INTO public.facets VALUES (1, 0, 5, 'size 4x4', B'1');
INSERT INTO public.facets VALUES (1, 0, 0, 'hour 2025-05-06T07', B'111011');
INSERT INTO public.facets VALUES (1, 0, 5, 'seed 00000000000000000005', B'1');
INSERT INTO public.facets VALUES (1, 0, 5, 'seed1 00000000000000000005', B'1');
INSERT INTO public.facets VALUES (1, 0, 5, 'seed2 00000000000000000005', B'1');
INSERT INTO public.facets VALUES (2, 0, 0, 'steps 00000000000000000020', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'cfg 00000000000000000007', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'rating 00000000000000000001', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'aspect 00000000000000000001', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'pixels 00000000000000000001', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'sampler Euler', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'size 1x1', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'hour 2026-12-31T08', B'1111');
INSERT INTO public.facets VALUES (2, 0, 0, 'seed 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (2, 0, 0, 'seed1 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (2, 0, 0, 'seed2 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (2, 0, 0, 'file 00001', B'1');
INSERT INTO public.facets VALUES (2, 0, 1, 'seed 00000000000000000002', B'1');
INSERT INTO public.facets VALUES (2, 0, 1, 'seed1 00000000000000000002', B'1');
INSERT INTO public.facets VALUES (2, 0, 1, 'seed2 00000000000000000002', B'1');
INSERT INTO public.facets VALUES (2, 0, 1, 'file 00002', B'1');
INSERT INTO public.facets VALUES (2, 0, 2, 'seed 00000000000000000003', B'1');
INSERT INTO public.facets VALUES (2, 0, 2, 'seed1 00000000000000000003', B'1');
INSERT INTO public.facets VALUES (2, 0, 2, 'seed2 00000000000000000003', B'1');
INSERT INTO public.facets VALUES (2, 0, 2, 'file 00003', B'1');
INSERT INTO public.facets VALUES (2, 0, 3, 'seed 00000000000000000004', B'1');
INSERT INTO public.facets VALUES (2, 0, 3, 'seed1 00000000000000000004', B'1');
INSERT INTO public.facets VALUES (2, 0, 3, 'seed2 00000000000000000004', B'1');
INSERT INTO public.facets VALUES (2, 0, 3, 'file 00004', B'1');
INSERT INTO public.facets VALUES (3, 0, 0, 'file comfy', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'file ui', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'steps 00000000000000000020', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'cfg 00000000000000000006.5', B'1');
INSERT INTO public.facets VALUES (3, 0, 0, 'rating 00000000000000000001', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'aspect 00000000000000000001', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'pixels 00000000000000000001', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'model base.safetensors', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'sampler euler', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'scheduler karras', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'size 1x1', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'hour 2026-12-31T08', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'seed 00000000000000000007', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'seed1 00000000000000000007', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'seed2 00000000000000000007', B'11');
INSERT INTO public.facets VALUES (3, 0, 0, 'file 00001', B'1');
INSERT INTO public.facets VALUES (3, 0, 1, 'cfg 00000000000000000004', B'1');
INSERT INTO public.facets VALUES (3, 0, 1, 'file 00002', B'1');
INSERT INTO public.facets VALUES (4, 0, 0, 'rating 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (4, 0, 0, 'aspect 00000000000000000001.33', B'1');
INSERT INTO public.facets VALUES (4, 0, 0, 'pixels 00000000000000000192', B'1');
INSERT INTO public.facets VALUES (4, 0, 0, 'size 16x12', B'1');
INSERT INTO public.facets VALUES (4, 0, 0, 'hour 2025-05-06T07', B'1');
INSERT INTO public.facets VALUES (7, 0, 1, 'rating 00000000000000000000', B'1');
INSERT INTO public.facets VALUES (7, 0, 2, 'rating 00000000000000000006', B'1');
INSERT INTO public.facets VALUES (8, 0, 0, 'rating 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (8, 0, 0, 'aspect 00000000000000000001.33', B'11');
INSERT INTO public.facets VALUES (8, 0, 0, 'pixels 00000000000000000192', B'11');
INSERT INTO public.facets VALUES (8, 0, 0, 'size 16x12', B'11');
INSERT INTO public.facets VALUES (8, 0, 0, 'hour 2025-05-06T07', B'11');
INSERT INTO public.facets VALUES (8, 0, 1, 'rating 00000000000000000004', B'1');
INSERT INTO public.facets VALUES (7, 0, 0, 'size 16x12', B'100111');
INSERT INTO public.facets VALUES (7, 0, 0, 'rating 00000000000000000001', B'100001');
INSERT INTO public.facets VALUES (7, 0, 0, 'hour 2025-05-06T07', B'100111');
INSERT INTO public.facets VALUES (7, 0, 0, 'pixels 00000000000000000192', B'100111');
INSERT INTO public.facets VALUES (7, 0, 0, 'aspect 00000000000000000001.33', B'100111');
INSERT INTO public.facets VALUES (9, 0, 0, 'file crane', B'1');
INSERT INTO public.facets VALUES (9, 0, 0, 'steps 00000000000000000020', B'1');
INSERT INTO public.facets VALUES (9, 0, 0, 'cfg 00000000000000000007', B'1');
INSERT INTO public.facets VALUES (9, 0, 0, 'rating 00000000000000000005', B'1');
INSERT INTO public.facets VALUES (9, 0, 0, 'aspect 00000000000000000001', B'11');
INSERT INTO public.facets VALUES (9, 0, 0, 'pixels 00000000000000000001', B'11');
INSERT INTO public.facets VALUES (9, 0, 0, 'sampler Euler', B'11');
INSERT INTO public.facets VALUES (9, 0, 0, 'size 1x1', B'11');
INSERT INTO public.facets VALUES (9, 0, 0, 'hour 2026-12-31T08', B'11');
INSERT INTO public.facets VALUES (9, 0, 0, 'seed 00000000000000000078', B'1');
INSERT INTO public.facets VALUES (9, 0, 0, 'seed1 0000000000000000007', B'11');
INSERT INTO public.facets VALUES (9, 0, 0, 'seed2 00000000000000000078', B'1');
INSERT INTO public.facets VALUES (9, 0, 1, 'file kite', B'1');
INSERT INTO public.facets VALUES (9, 0, 1, 'steps 00000000000000000012', B'1');
INSERT INTO public.facets VALUES (9, 0, 1, 'cfg 00000000000000000005', B'1');
INSERT INTO public.facets VALUES (9, 0, 1, 'rating 00000000000000000001', B'1');
INSERT INTO public.facets VALUES (9, 0, 1, 'seed 00000000000000000077', B'1');
INSERT INTO public.facets VALUES (9, 0, 1, 'seed2 00000000000000000077', B'1');
INSERT INTO public.index_versions VALUES ('words', 1);
INSERT INTO public.index_versions VALUES ('facets', 1);
INSERT INTO public.iterations VALUES (1, 0, 'a lighthouse on a cliff, noon', 16, 12, '{"seed":1,"steps":20}', '2025-05-06 07:00:00+00', NULL, NULL, '8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539', '{"hash":"8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt,parameters}');
INSERT INTO public.iterations VALUES (1, 1, 'a lighthouse on a cliff, sunset, (fog:1.3)', 16, 12, '{"steps":30,"seed":"18446744073709551615","model":"sdxl","z":{"b":[1],"a":null}}', '2025-05-06 07:01:00+00', 0, NULL, 'db0a76964893264a26f8fb9d4487cb3daa4b39486eb40283901ee1119a7fc821', '{"hash":"db0a76964893264a26f8fb9d4487cb3daa4b39486eb40283901ee1119a7fc821","mimeType":"image/jpeg","byteLength":445,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt,parameters}');
INSERT INTO public.iterations VALUES (1, 3, 'um farol à noite, 灯台 🌙', 16, 12, '{}', '2025-05-06 07:03:00+00', 2, NULL, 'aae3f8a5de51fa59c15cc8198664a4e5c0676cbb5d0a5a2445f805da95e0f1e0', '{"hash":"aae3f8a5de51fa59c15cc8198664a4e5c0676cbb5d0a5a2445f805da95e0f1e0","mimeType":"image/webp","byteLength":256,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (1, 4, 'a lighthouse with sailboats, no picture yet', 64, 64, '{}', '2025-05-06 07:04:00+00', 0, NULL, NULL, NULL, false, 'generate', NULL, NULL, 'given', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (1, 2, '', 16, 12, '{}', '2025-05-06 07:02:00+00', 1, NULL, '84fc9ebfcea21c2885d50f5ca478b6d023e721cb22f0f2a69ffc7314b2420c03', NULL, true, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (1, 5, 'a lighthouse in a thunderstorm', 4, 4, '{"seed":5}', '2025-05-06 07:05:00+00', 1, NULL, '6c639db853fc5615433c96938cbe52b070f74887538808dcf4e8b06f87845df1', '{"hash":"6c639db853fc5615433c96938cbe52b070f74887538808dcf4e8b06f87845df1","mimeType":"image/png","byteLength":141,"width":4,"height":4}', false, 'generate', NULL, NULL, 'given', 0, NULL, '{prompt,parameters}');
INSERT INTO public.iterations VALUES (2, 0, 'a walrus', 1, 1, '{"negativePrompt":"","seed":1,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 08:47:08.705+00', NULL, '{"generator":"automatic1111","fileName":"00001.png","path":"00001.png"}', 'b59d2fd63db805c90eb05948681a26f462c8c82c742f8a96bf076ab0cc740ba9', '{"hash":"b59d2fd63db805c90eb05948681a26f462c8c82c742f8a96bf076ab0cc740ba9","mimeType":"image/png","byteLength":149,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (2, 1, 'a walrus in a top hat', 1, 1, '{"negativePrompt":"","seed":2,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 08:47:08.705+00', 0, '{"generator":"automatic1111","fileName":"00002.png","path":"00002.png"}', 'c1f0e4bf3c3a181f3c2eef4b9e7953d709e10f0cccd6ab18f768d2a67cb0388b', '{"hash":"c1f0e4bf3c3a181f3c2eef4b9e7953d709e10f0cccd6ab18f768d2a67cb0388b","mimeType":"image/png","byteLength":162,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (2, 2, 'a walrus in a top hat', 1, 1, '{"negativePrompt":"","seed":3,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 08:47:08.705+00', 0, '{"generator":"automatic1111","fileName":"00003.png","path":"00003.png"}', '20fe61b9a7d07abfa98c0c21e2f7af47315da0183f79d354b54d6bca01cf8a70', '{"hash":"20fe61b9a7d07abfa98c0c21e2f7af47315da0183f79d354b54d6bca01cf8a70","mimeType":"image/png","byteLength":162,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (2, 3, 'a walrus in a top hat', 1, 1, '{"negativePrompt":"","seed":4,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 08:47:08.705+00', 0, '{"generator":"automatic1111","fileName":"00004.png","path":"00004.png"}', 'fcb82f8ba4b5e0b31eb0a3981087d5e5d9ac241ad3463405ce517cb54f904e35', '{"hash":"fcb82f8ba4b5e0b31eb0a3981087d5e5d9ac241ad3463405ce517cb54f904e35","mimeType":"image/png","byteLength":162,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (3, 0, 'a heron', 1, 1, '{"negativePrompt":"blur","seed":7,"steps":20,"cfgScale":6.5,"sampler":"euler","scheduler":"karras","model":"base.safetensors"}', '2026-12-31 08:47:09.687+00', NULL, '{"generator":"comfyui","fileName":"ComfyUI_00001_.png","path":"ComfyUI_00001_.png"}', 'e7962012e18f0abc589ff881143efc4575e440b81a6c2c17f03ea9ed4eb485f9', '{"hash":"e7962012e18f0abc589ff881143efc4575e440b81a6c2c17f03ea9ed4eb485f9","mimeType":"image/png","byteLength":627,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (3, 1, 'a heron in reeds', 1, 1, '{"negativePrompt":"blur","seed":7,"steps":20,"cfgScale":4,"sampler":"euler","scheduler":"karras","model":"base.safetensors"}', '2026-12-31 08:47:09.687+00', 0, '{"generator":"comfyui","fileName":"ComfyUI_00002_.png","path":"ComfyUI_00002_.png"}', '236b1dc642e42a2988f7e01b13a0fa0d2b0bee5b00b9ce489bcc82ecc2a9f151', '{"hash":"236b1dc642e42a2988f7e01b13a0fa0d2b0bee5b00b9ce489bcc82ecc2a9f151","mimeType":"image/png","byteLength":634,"width":1,"height":1}', false, 'generate', NULL, NULL, 'recipe', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (4, 0, 'a lighthouse', 16, 12, '{}', '2025-05-06 07:06:00+00', NULL, NULL, '8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539', '{"hash":"8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (7, 0, 'a teapot on a table', 16, 12, '{}', '2025-05-06 07:10:00+00', NULL, NULL, 'f4b39eaaed317659d41fca35dc605a5f5257ee9975420253e9c002f16678ef9b', '{"hash":"f4b39eaaed317659d41fca35dc605a5f5257ee9975420253e9c002f16678ef9b","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', 'A porcelain teapot on an oak table.', NULL, 'order', 0, NULL, '{prompt,revisedPrompt}');
INSERT INTO public.iterations VALUES (7, 2, 'add a candle', 16, 12, '{}', '2025-05-06 07:12:00+00', 1, NULL, '73ae03ecb57eda972606ce1de95cf9329618ee9ea40d07bee1339fd04945d202', '{"hash":"73ae03ecb57eda972606ce1de95cf9329618ee9ea40d07bee1339fd04945d202","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'edit', NULL, '[{"role":"source","fileName":null,"imageHash":"badb56ed03c93f664a5eaf0aa85028745f9d1befed9bbc7b33b283304ff20cd3","index":1},{"role":"reference","fileName":null,"imageHash":"f4b39eaaed317659d41fca35dc605a5f5257ee9975420253e9c002f16678ef9b","index":0}]', 'source', 5, 'For the brochure, “página 2”', '{prompt,operation,inputs}');
INSERT INTO public.iterations VALUES (7, 3, '', 16, 12, '{}', '2025-05-06 07:13:00+00', NULL, NULL, 'fc9576250259cd9e3ffb3f8ddd89adfc48425177b69da212b55becbce8e58dcd', NULL, true, 'generate', NULL, NULL, 'given', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (7, 1, 'add a sparrow', 16, 12, '{}', '2025-05-06 07:11:00+00', 0, NULL, 'badb56ed03c93f664a5eaf0aa85028745f9d1befed9bbc7b33b283304ff20cd3', '{"hash":"badb56ed03c93f664a5eaf0aa85028745f9d1befed9bbc7b33b283304ff20cd3","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'edit', NULL, '[{"role":"source","fileName":null,"imageHash":"f4b39eaaed317659d41fca35dc605a5f5257ee9975420253e9c002f16678ef9b","index":0}]', 'source', -1, NULL, '{prompt,operation,inputs}');
INSERT INTO public.iterations VALUES (7, 5, 'a teapot in the snow', 16, 12, '{}', '2025-05-06 07:15:00+00', 0, NULL, '2d8fc76acfcf5501d6ba8c2d5f3c2ddeb2dbbb5bd3ba5ef6feff7c1fc669a921', '{"hash":"2d8fc76acfcf5501d6ba8c2d5f3c2ddeb2dbbb5bd3ba5ef6feff7c1fc669a921","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', NULL, NULL, 'given', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (8, 0, 'a violin in a window', 16, 12, '{}', '2025-05-06 07:13:00+00', NULL, NULL, 'fc9576250259cd9e3ffb3f8ddd89adfc48425177b69da212b55becbce8e58dcd', '{"hash":"fc9576250259cd9e3ffb3f8ddd89adfc48425177b69da212b55becbce8e58dcd","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', NULL, NULL, 'given', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (8, 1, 'add a curtain', 16, 12, '{}', '2025-05-06 07:14:00+00', 0, NULL, '02f8ca679ee6c980e39912511d1710382e7a5e15fdf6fc3a183ac566f09ede9e', '{"hash":"02f8ca679ee6c980e39912511d1710382e7a5e15fdf6fc3a183ac566f09ede9e","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'edit', NULL, '[{"role":"source","fileName":null,"imageHash":"fc9576250259cd9e3ffb3f8ddd89adfc48425177b69da212b55becbce8e58dcd","index":0}]', 'source', 3, 'Ask about the varnish', '{prompt,operation,inputs}');
INSERT INTO public.iterations VALUES (7, 4, '', 16, 12, '{}', '2025-05-06 07:14:00+00', 3, NULL, '02f8ca679ee6c980e39912511d1710382e7a5e15fdf6fc3a183ac566f09ede9e', NULL, true, 'generate', NULL, NULL, 'source', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (9, 0, 'a paper crane', 1, 1, '{"negativePrompt":"","seed":78,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 08:47:19.085+00', NULL, '{"generator":"automatic1111","fileName":"crane.png","path":"crane.png"}', '5b91d9c534ca81b58c9c609e306d8e8476c0bd4e2d1c1b68fbd000a47525d85b', '{"hash":"5b91d9c534ca81b58c9c609e306d8e8476c0bd4e2d1c1b68fbd000a47525d85b","mimeType":"image/png","byteLength":155,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 4, NULL, '{}');
INSERT INTO public.iterations VALUES (9, 1, 'a kite over dunes', 1, 1, '{"negativePrompt":"","seed":77,"steps":12,"cfgScale":5,"sampler":"Euler"}', '2026-12-31 08:47:19.085+00', 0, '{"generator":"automatic1111","fileName":"kite.png","path":"kite.png"}', '625d9614f39eb0e122112956a5e209d82985814f954a6259ca957341f8548f91', '{"hash":"625d9614f39eb0e122112956a5e209d82985814f954a6259ca957341f8548f91","mimeType":"image/png","byteLength":90,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.labels VALUES (1, 'client-pick', 1);
INSERT INTO public.labels VALUES (1, 'night', 3);
INSERT INTO public.library VALUES ('c0205a4f-6d08-467e-a4e3-5d0dfbcbd01c', false);
INSERT INTO public.pentimento_migrations VALUES (1, 1798156800000, 'Sessions1798156800000');
INSERT INTO public.pentimento_migrations VALUES (2, 1798160400000, 'PromptIndex1798160400000');
INSERT INTO public.pentimento_migrations VALUES (3, 1798164000000, 'ImageHolds1798164000000');
INSERT INTO public.pentimento_migrations VALUES (4, 1798182000000, 'ApiKeys1798182000000');
INSERT INTO public.pentimento_migrations VALUES (5, 1798300000000, 'Provenance1798300000000');
INSERT INTO public.pentimento_migrations VALUES (6, 1798310000000, 'HiddenSessions1798310000000');
INSERT INTO public.pentimento_migrations VALUES (7, 1798320000000, 'Thumbnails1798320000000');
INSERT INTO public.pentimento_migrations VALUES (8, 1798500000000, 'ImageKeys1798500000000');
INSERT INTO public.pentimento_migrations VALUES (9, 1798600000000, 'Search1798600000000');
INSERT INTO public.pentimento_migrations VALUES (10, 1798620000000, 'FacetCounts1798620000000');
INSERT INTO public.pentimento_migrations VALUES (11, 1798630000000, 'SnapshotReads1798630000000');
INSERT INTO public.postings VALUES (1, 0, 0, 'copy Pc1S_wPLtxOl', B'1');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 3871', B'1');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 3312', B'1');
INSERT INTO public.postings VALUES (1, 0, 0, 'noon', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'copy FYQqIQDr-pCh', B'1');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 3537', B'11');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 3505', B'11');
INSERT INTO public.postings VALUES (1, 0, 0, 'on', B'11');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 2831', B'11');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 220', B'11');
INSERT INTO public.postings VALUES (1, 0, 0, 'cliff', B'11');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 1047', B'11');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 731', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 3522', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'sunset', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 3423', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 2531', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 2766', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, '(', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 2279', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'fog', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 528', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 400', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, ':', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 3532', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, '1', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 4056', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 908', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, '.', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 1868', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, '3', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, ')', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'copy AD2mgWoi_TTA', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'um', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 3104', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'farol', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 2444', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 770', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 2794', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'noite', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 1588', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 749', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 2928', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, '灯', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 672', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 432', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, '台', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, 'pair 1995', B'1');
INSERT INTO public.postings VALUES (1, 0, 3, '🌙', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'copy DMSpMdfluQgX', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 2884', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 2787', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'with', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 2539', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'sailboats', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 3942', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 2091', B'1');
INSERT INTO public.postings VALUES (1, 0, 0, ',', B'11011');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 922', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'no', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 97', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 3179', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'picture', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'no picture', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'pair 1011', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'yet', B'1');
INSERT INTO public.postings VALUES (1, 0, 4, 'no yet', B'1');
INSERT INTO public.postings VALUES (1, 0, 1, 'pair 3605', B'01');
INSERT INTO public.postings VALUES (1, 0, 0, 'every iteration', B'111011');
INSERT INTO public.postings VALUES (1, 0, 5, 'copy i5yzXGOIBOrT', B'1');
INSERT INTO public.postings VALUES (1, 0, 0, 'a', B'111011');
INSERT INTO public.postings VALUES (1, 0, 0, 'pair 169', B'110011');
INSERT INTO public.postings VALUES (1, 0, 0, 'lighthouse', B'110011');
INSERT INTO public.postings VALUES (1, 0, 5, 'pair 2647', B'1');
INSERT INTO public.postings VALUES (1, 0, 5, 'pair 1907', B'1');
INSERT INTO public.postings VALUES (1, 0, 5, 'in', B'1');
INSERT INTO public.postings VALUES (1, 0, 5, 'pair 1235', B'1');
INSERT INTO public.postings VALUES (1, 0, 5, 'pair 992', B'1');
INSERT INTO public.postings VALUES (1, 0, 5, 'thunderstorm', B'1');
INSERT INTO public.postings VALUES (2, 0, 0, 'every iteration', B'1111');
INSERT INTO public.postings VALUES (2, 0, 0, 'copy Kr95hW48UyQb', B'1');
INSERT INTO public.postings VALUES (2, 0, 0, 'a', B'1111');
INSERT INTO public.postings VALUES (2, 0, 0, 'pair 3300', B'1111');
INSERT INTO public.postings VALUES (2, 0, 0, 'walrus', B'1111');
INSERT INTO public.postings VALUES (2, 0, 1, 'copy _kbqpMDSdSC2', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'pair 2640', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'pair 3403', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'pair 2808', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'in', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'pair 1235', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'pair 6', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'top', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'pair 3171', B'111');
INSERT INTO public.postings VALUES (2, 0, 1, 'hat', B'111');
INSERT INTO public.postings VALUES (3, 0, 0, 'every iteration', B'11');
INSERT INTO public.postings VALUES (3, 0, 0, 'copy K--qENwuEc6O', B'1');
INSERT INTO public.postings VALUES (3, 0, 0, 'a', B'11');
INSERT INTO public.postings VALUES (3, 0, 0, 'pair 429', B'11');
INSERT INTO public.postings VALUES (3, 0, 0, 'heron', B'11');
INSERT INTO public.postings VALUES (3, 0, 1, 'copy e_ATlzGLF_t7', B'1');
INSERT INTO public.postings VALUES (3, 0, 1, 'pair 274', B'1');
INSERT INTO public.postings VALUES (3, 0, 1, 'pair 96', B'1');
INSERT INTO public.postings VALUES (3, 0, 1, 'in', B'1');
INSERT INTO public.postings VALUES (3, 0, 1, 'pair 1287', B'1');
INSERT INTO public.postings VALUES (3, 0, 1, 'reeds', B'1');
INSERT INTO public.postings VALUES (4, 0, 0, 'every iteration', B'1');
INSERT INTO public.postings VALUES (4, 0, 0, 'copy 8uQO1IdeZJ15', B'1');
INSERT INTO public.postings VALUES (4, 0, 0, 'a', B'1');
INSERT INTO public.postings VALUES (4, 0, 0, 'pair 169', B'1');
INSERT INTO public.postings VALUES (4, 0, 0, 'lighthouse', B'1');
INSERT INTO public.postings VALUES (7, 0, 0, 'copy WArz9WRiEwyg', B'1');
INSERT INTO public.postings VALUES (7, 0, 1, 'copy q8pUh_rtGlS-', B'1');
INSERT INTO public.postings VALUES (7, 0, 0, 'teapot', B'100111');
INSERT INTO public.postings VALUES (7, 0, 0, ';', B'00111');
INSERT INTO public.postings VALUES (7, 0, 1, 'add', B'0011');
INSERT INTO public.postings VALUES (7, 0, 1, 'pair 3876', B'0011');
INSERT INTO public.postings VALUES (7, 0, 0, 'every iteration', B'100111');
INSERT INTO public.postings VALUES (7, 0, 0, 'a', B'100111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 2881', B'100111');
INSERT INTO public.postings VALUES (7, 0, 2, 'copy RyOF1SWvZyzI', B'1');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 3024', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'porcelain', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 3736', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 1494', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 2232', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 1406', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 2368', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'on', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 2024', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'an', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 1381', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'oak', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 3980', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'table', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 2953', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, '.', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 3966', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 1551', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 2831', B'111');
INSERT INTO public.postings VALUES (7, 0, 0, 'pair 1346', B'111');
INSERT INTO public.postings VALUES (7, 0, 1, 'pair 3938', B'11');
INSERT INTO public.postings VALUES (7, 0, 1, 'pair 3360', B'11');
INSERT INTO public.postings VALUES (7, 0, 1, 'pair 2329', B'11');
INSERT INTO public.postings VALUES (7, 0, 1, 'pair 3403', B'11');
INSERT INTO public.postings VALUES (7, 0, 1, 'sparrow', B'11');
INSERT INTO public.postings VALUES (7, 0, 2, 'pair 1564', B'1');
INSERT INTO public.postings VALUES (7, 0, 2, 'pair 1733', B'1');
INSERT INTO public.postings VALUES (7, 0, 2, 'pair 1897', B'1');
INSERT INTO public.postings VALUES (7, 0, 2, 'candle', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'copy sjEUYIG2Rwws', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'pair 3902', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'pair 4079', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'pair 3543', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'the', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'pair 2499', B'1');
INSERT INTO public.postings VALUES (7, 0, 5, 'snow', B'1');
INSERT INTO public.postings VALUES (8, 0, 0, 'every iteration', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'copy TVS5BAMuhe0r', B'1');
INSERT INTO public.postings VALUES (8, 0, 0, 'a', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'pair 1168', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'violin', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'pair 2321', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'pair 60', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'in', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'pair 1235', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'pair 3758', B'11');
INSERT INTO public.postings VALUES (8, 0, 0, 'window', B'11');
INSERT INTO public.postings VALUES (8, 0, 1, 'copy ZxmdOlK9DBXK', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'pair 1399', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'pair 3842', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, ';', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'pair 2881', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'add', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'pair 3876', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'pair 1157', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'pair 215', B'1');
INSERT INTO public.postings VALUES (8, 0, 1, 'curtain', B'1');
INSERT INTO public.postings VALUES (7, 0, 3, 'in', B'100');
INSERT INTO public.postings VALUES (9, 0, 0, 'every iteration', B'11');
INSERT INTO public.postings VALUES (9, 0, 0, 'copy o2_23Zaad87F', B'1');
INSERT INTO public.postings VALUES (9, 0, 0, 'a', B'11');
INSERT INTO public.postings VALUES (9, 0, 0, 'pair 2578', B'1');
INSERT INTO public.postings VALUES (9, 0, 0, 'paper', B'1');
INSERT INTO public.postings VALUES (9, 0, 0, 'pair 524', B'1');
INSERT INTO public.postings VALUES (9, 0, 0, 'crane', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'copy SX0lggYsvHkG', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'pair 3024', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'kite', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'pair 2519', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'pair 1903', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'over', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'pair 3922', B'1');
INSERT INTO public.postings VALUES (9, 0, 1, 'dunes', B'1');
INSERT INTO public.receipts VALUES (1, 'sent-once', '963f2365f08f38e66cfc466fc92544aa61a19501251dd12f23e7f7d55ff6ac59', 5, false);
INSERT INTO public.search_texts VALUES (7, 0, NULL, 'A porcelain teapot on an oak table. ; a teapot on a table');
INSERT INTO public.search_texts VALUES (7, 1, 0, 'a porcelain teapot on an oak table . ; a teapot on a table ; add a sparrow');
INSERT INTO public.search_texts VALUES (7, 2, 1, 'a porcelain teapot on an oak table . ; a teapot on a table ; add a sparrow ; add a candle');
INSERT INTO public.search_texts VALUES (8, 1, 0, 'a violin in a window ; add a curtain');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (1, 'poster', 'Cartaz “final”', 6, 3, '2026-12-31 08:47:01.454+00', '2026-12-31 08:47:08.342+00', 1, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (2, 'studio', 'studio', 4, 3, '2026-12-31 08:47:09.18+00', '2026-12-31 08:47:09.448+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (3, 'graphs', 'graphs', 2, 1, '2026-12-31 08:47:10.261+00', '2026-12-31 08:47:10.356+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (4, 'twin', 'twin', 1, 0, '2026-12-31 08:47:10.537+00', '2026-12-31 08:47:10.603+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (5, 'empty', 'empty', 0, NULL, '2026-12-31 08:47:10.752+00', '2026-12-31 08:47:10.752+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (8, 'moved', 'moved', 2, 1, '2026-12-31 08:47:18.416+00', '2026-12-31 08:47:18.657+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (7, 'retouch', 'retouch', 6, 5, '2026-12-31 08:47:12.541+00', '2026-12-31 08:47:18.889+00', 2, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (9, 'sidecars', 'sidecars', 2, 1, '2026-12-31 08:47:19.272+00', '2026-12-31 08:47:19.437+00', 0, false);
INSERT INTO public.sidecars VALUES (9, 0, 'crane.png.xmp', '\x3c7264663a4465736372697074696f6e20786d703a526174696e673d2234222f3e');
INSERT INTO public.sidecars VALUES (9, 1, 'kite.txt', '\x61206b697465206f7665722064756e65730a53746570733a2031322c2053616d706c65723a2045756c65722c20434647207363616c653a20352c20536565643a203737');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539', 1, 1, '\x89446d775b68d5dbe3867bb9898ea8918a90c973d8bc6bd658256aa35e9553455d6c9d98e1acc2786e6cbcd1cd5e54856c6c7c484440b674c1d17ed1d195be79646e676a70a4b1bf7969567b9775beefd5b3abc2887f7f9a9d897a607e8f3557c5776b509d49a6ceaf7c43756e6a361d3f02477b40696d57b9b0a3abb0a8b1bed0884c59c27c5e7fd67a7c9f819b488681752c747c2390ac4358701b595b415e5f7f5181ad787d958a655f8b96836f626fcf92c5acad6d56631eb8d186aec9935f655fc2c2e082b2cf052635b8bbbb6f78733b2338a6699962876724544b1f4d6c4c5ea461628e47484357654d849d8e8dbcb086d7a88f958fb0608f8a9fa435686a91c7e18074c75b558abecdc564573e5062502b725f97efc58a9a89dfabbde3b3dd879c798fbb68e19d948a77893f6980bc9cbcc5d1d294ddc88cadb7757d74dcdbb1ad83929caa7799b1599e4d31ab948e568490795991777a8a65987f464f5eaeb6b94c654987ac5d354e26b9b4babe86a28a796186a0735b53855e57707d8560717e63d3e6f5354a8189d555accca7816aa37d538b978967adbf776f72a3766886c6b88e879767afc6dd3e50b0', '\x524946465601000057454250565038204a0100005002009d012a10000c0001001c25b000033da25ebafbe8b155a90000fd03cfcd3fbf86ff1313241fc53ce3dffe60a38121e9a9eff98cbc1bf0ff935dba7fa1f47ddf05a4bc7c147da2eeb7fa4fa9e9f72a8bd566c7efd8eaf17fe0d7ffdea38fee98f733b1fcff6fbcd803a94ea7b9ebfbd7c3fc7f5495b8c41317ec33c9fbc7f898feffd7a77fea17ff834acfa92ffbf6ef2a9febfdeea1716c9e9409fcdb57ff6f7fcc0d9a83fc4277e98ee972b1745bf879aeb71eaf3abffab948943e7fbffe8ae7dccfff8c5a4e753483fd1ed2c5fe8a87094670179f38ffe615cbf180bf6bff3ff7c05fb6df8f25533da7fd26ffaff8ffae01a8df4158bf936fff4b2bbfcc1f3fe1f2dffbc7f4b6fffbb7bdfebff180f2afe155c67b1ffe1773d86c8f89c57bfebfe3ffe4eebff101fb8c07f89dbf980896867b7fff6806821fedff470ca6999b7afda7fc585000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('db0a76964893264a26f8fb9d4487cb3daa4b39486eb40283901ee1119a7fc821', 2, 1, '\x65776e586066808d908cbc917ba172bbd2cf2654935a5aa364435f96b48687ab957e92b17e8877cfd6d04d5c566f987b8ba37c787f6d7da4c0999dc1baa0a7cee3bc53705c52657587825f505634859982c8e3e1ddd5c0dac092a7c0947c89636f604260614d7a88777e907f5d5239bec4a65d745f495a68937074a26a488d9351a0af644f451478656c5d606296b09878717c6a7478385052656b7ef3bddd9c495b63542aa3ab5e9a8e5d5c385e8f8cae729a95948db867728a8a9ea76262748c5684ae678dc3ba9ba6ae6f6759378a5a879a91bb8dbac15d529b7a7d9d97a7a290929d71577ad5bcd64c6646aac097a493888c54715647641e4855755db468688d6879779195af897ea03e39486785734f645a6b5e6caf8398978b984d6c6f8053a95d5984324d5d868cc47f769d8c838b989ca73f445d9a9bb99e96ab91918e58664e75347e67537717253a36357a4949708b938c23252eb6bad5656b8d7c7e8fbebaa68e84529f487faf7a907e6a76604e8e3e506b417352436346808f8c6d6e8183777c543913bc974cc36190b67381805d63856aa9819bb169ae827aa879b8ccbd7c7a86644f546d4521f4c268', '\x524946462e0100005745425056503820220100009002009d012a10000c0001001c25b000036006ee46111fed56bbeeee4800fa1076fcefe9a111ae1ffb87ffc9a3bb30e3830eaa2ffc3f9dbb1027152fffa73fa7fa479fb25cd70b5a8e63399f3a1f867e89f28187fb7e63017f753fff679f048bb7b4bbf95f662bbf0f7b9acc2fef62ff0d6defcc0c23b9728b8bc3fffdfec8c979ffda363b95197b46fa508c66e7edfd94c0004cd7f2d3fb8566209a898ffd7b1fffbe3a5bf9dd3db47ee823fca4fe07f4e9597579cea4be6026ff67b2be9da5ff1cd07ff1318bac36818fa035283632990efdd67e9e9104eeaff17a64dfafda7fc404f5fe6d2593ce4bb7f965b028cb418877f26b427c61bd8fe9bddefd6f3fd10ea69fbf60a52bff5f4577a8b9ee9ffc7fc7fcbf7cd28c93c5defed6710e000000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('aae3f8a5de51fa59c15cc8198664a4e5c0676cbb5d0a5a2445f805da95e0f1e0', 3, 1, '\x598b5f67878a6e919f7ad18984c38a8c9f97839b89677174b3b0c3a6ada56a7d87274366abcca8586f7298b3c55d9e725d8964545f589caea55a61684f4c5758634d859896536988eeefd8a5a7ac66708b5e757fc7cecfbdb4b8c2c6d3838492c3c5bf9fb1825867526d7588a78f7f7e70792b28488a82a499879b725b68857897a8a1b97070676c7b3f7f8b6db0b1c8a4776c69505d695e7f745a767551639d78904d2d5b745e86cac2c2e1e7ab848a743d3e667c47477b5f62a599a2cba9b7a97f899b7586785e897c638c4e38479a90828a808a5145738650646c554497966e896f697e5a566d524f8e8da89c89a39f749566489368498cb18bb3ebc0e2b7a091a09d6a665849775a57624542817e85785c66ca93b44e28846c4c8f89687b50326080626c806c55716f616b5663a1778aae8578996459703443745475675e6681846d837b9c5d4b5ca5938cd0d5c073728140274b925d51813e38a068784230377c85718ea277687e7d87909a5355577a815c567476425e893f1a29aa677d7a4b6e8c95a26f84768591704f74617e979c3d49506c74466899936ba1d18c6b87be7ba09c729f899eaf829d93656f51', '\x52494646200100005745425056503820140100005002009d012a10000c0001001c25b000032f0fa48ef404c254a7c000fe0b930bf7fd216fff6867697cb39b65cb9288d3ffd672f399c1377bb1f8fb8096d758bf65de2766df4efccc69ba1eab1f67d7e60f894b343c4e47d7a683b9fc3992fbd79ce7cf9f3d6dfcf3a85fda7823ffe0d551ee61d7b5bd5f50276eaefb33f776eb5bffc91fffae515175e728d15df316f9f863fffc776c7183ffd47c95362ed666fffd6c3ffd45840cafbefebb1ddb3a222fffa87a163e647b0e1fed05d2f3063ca4b8afdd0f0b887dfea0bd50fe1964f6aadbac65dbc3b79e0cfd7febff4ba85c21afbdffeed8e67ec31c5e722bea8ba7bceffc5f727f9cff6cfe95878e419f4ba6d7ebed1f39ff7fe01bf6fca4c7fafab9ac0000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('6c639db853fc5615433c96938cbe52b070f74887538808dcf4e8b06f87845df1', 4, 1, '\x734eae734eae7150aa7156a76c5b9e5a5a873c50621e463c0a422400431600460f00470a734eae734eae7150aa7156a76c5b9e5a5a873d50621e463d0b422501441700470f00480a8765bf8765bf8163b87860ac6c5e9c5e5e894e61723e635a2f6246215f35165c28105a20b297e7b197e7a48cd88976ba6f649b66698e73849380a1997ba78e6599744e885a42804dd5c3ffd4c3ffc1b1f09589c16e69966d719096a4b0bed9d2c4e5d1a7ceb085b08a75a378cbc7f6cbc7f5b7b4df8a89af646685686f849ca7afd0e0dbdbeedfbed4bf9cb2988ca38591a0b491a0b38391a46572824d5865576069878c8fb5b8b5c2c2bbaeaba2938f83878374577871577871507069435d573a4e4948534f6d6d6b9287879f8b8c947a7d8567697f5e5f4c7b604c7b6049745b42664f3e59464b584a67625d836d6f906d748e626d89556287505d6da57d6da57d699d76618b6a5a795d606e5b726a6184676a90636d965d6d99576c9c556b96d5a296d5a290c99a85b38a799a7877866f7f756a896769945f6ca05d72ab5e79b15e7ca8ebb3a8ebb3a2dea995c69887aa8582917885796e8a6568955b6aa45c73b4607fbb6283', '\x5249464670000000574542505650382064000000b001009d012a0400040001001c25b0000355819de24800fc29cbce22ff22f05fe4305ffd95bf7d3182ef4267bdc1fb0dc087875180576bbad85ffed8cf7fff9ffa7fd7ffbfd3fe9ff380ae804bf93dfcdbfe302dff26ffe6f7c34fc9dfd4dff200000000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('b59d2fd63db805c90eb05948681a26f462c8c82c742f8a96bf076ab0cc740ba9', 5, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('c1f0e4bf3c3a181f3c2eef4b9e7953d709e10f0cccd6ab18f768d2a67cb0388b', 6, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('20fe61b9a7d07abfa98c0c21e2f7af47315da0183f79d354b54d6bca01cf8a70', 7, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('fcb82f8ba4b5e0b31eb0a3981087d5e5d9ac241ad3463405ce517cb54f904e35', 8, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('e7962012e18f0abc589ff881143efc4575e440b81a6c2c17f03ea9ed4eb485f9', 9, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('236b1dc642e42a2988f7e01b13a0fa0d2b0bee5b00b9ce489bcc82ecc2a9f151', 10, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('f4b39eaaed317659d41fca35dc605a5f5257ee9975420253e9c002f16678ef9b', 11, 1, '\x99751fb3b16c6f90776f9abe98cddc7bb4921f461e99bb8684863db5b5259899638386c682432ad2bc8882938192a5b49aa7c3768797abd0c371866f696d3baab84aa0a57b6e6698f09c87bd7c75ccbebb98765c8a477dae68e57564ae393454474e4b84ae87c6d5c39a7e92b0332e91495a97808debcb9c7b3f589a56ce5a3daf8b7eb5c2bdc16e8491544f6e7f5583ba67546030447b779497ae7f99b77f94a7af7176dda79bcabda08aac80a5e1abff6e31b9ae636865344a98929da6cb955f975151806c7b8fd95e566f65461ebc93a08b60b23e1395a53d7f752a40c2a47fe0eda46a7d6a525e8774869dcdc9bfd0c5954d6d23648167a6add0ce70dc8a526d94845148411785879a7479ad625d58968c788b8d6aaacb6da9cc8888a28f45139f767ba47da181604a6a636b93708b98a16c64ac8a8e8c8d8ffad3a9d0bb8eaebe9e4926ad7984b7789e92c4bfe8676f9799a1ade7a8ac5a343cbbb6c0a67170725742829672a16fcf886094574d516e9a8e66687a713c6ca27da2ceb5b7beaca1908aa496a5ab81a1806f38827f3e73bc9ba732744eababb2a753968770a3715f5cd2bba4788bb3658a9c6e9576', '\x524946464a01000057454250565038203e0100003002009d012a10000c0001001c25b000033f6df595883bafb57c00fd028579f2c7ff9ca2ffe96f595fbf7fb7b71bdb8ce97bfc3d5eecbe447e3f85fa628cbf17fc8afd1e7c13e2654634c8d88ef6e3f0badfb3fe1c7eb7eb3f390d841af51b7e96a733ca02f8b3f86aa733e8b9bf86adc3c6739fa30dff9ae061c0a77e96def9b8ada32bffeebe6fddfdf7d3e66f23ff4c9fd02fff4b8bbad7fe98dd616c692a3ab3fed1f92721cce3ed2df855924aa5be3526827fe457f191589e66fedefbe943fffb3730be2399d8942986ffd4652fcffc7ffaffdffdfcd2f13fdbff3e99c7fff516fe9732d79ed603f793bb67fe347dd3fbdf6d644efd3fe17d242e9df6f7458ffdffd5cd3ffb6371bf1ddd7f90ff9ffc7da59fc9f7fa9ff2de6fd9facdff3c7edd369cc7defff93b97e13fbcceedefe7edbe4f7dc58e7faffa376000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('badb56ed03c93f664a5eaf0aa85028745f9d1befed9bbc7b33b283304ff20cd3', 12, 1, '\xdd6b8ff5a0b1f8cad46c50778c6986e0b9c8d0c5e860a7a0004828494460bbc4cf8ed2afa4515d8a4c5ca789a7b5ace16f5f71836b5ebaadc5a5c6cba5d1c2bb9eb4b9b1bf84b0a6776243c2b2b8c1c0ff7b93e54f6565cecf909c8a8fb88caabf7d90e69aa0764c623d3762e1eebe7a83847c87bc6b87c41f453ca5be8acebbd1b37f9db46c6de59e94663641b698bd829773adb9a1919485adb0a0496e653663796c62b0a2a8adb5ce8adbd0b2ceb39faa9074919d98767556b3b074b7ca8f6b89867a95c88999c390a79d15380e798f7a918c77a08563a294c3c8a995aca14e86d38e5e737dc2a1c4aee4957d856d9c6fae85a4b764757da78a9b6354598659479f8653136b23a3c0c17e4b6c2d7120a5b79ea272ba304d71354b66665277b2bf40966a4f855b7d157e3e6b9e82bba0c79fd8e72864515a735eafbfd97881a6797e969dcb1dae92629d6d9b9debcaafe1c57e768b5d90b466aa8a8eb1744f3766a89ecc98b4b685d553c5ca77e0b4a3c4d9f235494a969f7f7cab97a0c68894824f8b308a805d9834654766c659a4b856865b2b2a2257959cac72824c0024002e4608724722ca50bcb081c396d2a4', '\x524946465801000057454250565038204c0100005002009d012a10000c0001001c25b000033f8927edf9ea450a580000fee281cfeb5df14b11bd05ae33745dbfe247fcd38e1fc190f49d0b7d0ab0171f9d2a7d2bbb86fd7dacc191934fd21a21fff50d8ffda3ff18be6f9591f029b4ac6ff92272ca4ad804b37dfb7995cb61d5dbffda3f8013bff957d89712f2b79ffcefffa84fff8c5c61ad987449b0d0c4cf7fbf2fc5e7b5cbb78fc7fcd2f3e5eeaf3fd6e51fcc6a7fdbd1f84ee8c0fe29c7c4b88b9fe3b7fbaf28285e8fd7337df839d92a08a3f2713f3d7ed1f7ffdb3c6f6caad20235a2a36083de51a77f2fc7fe73affbb404f711d82fa1a51c3f4ffaffbfb7fe4ee3fe7fe3c4efd63bf787e4efe9fd539ff3ffc72c07e135638fff7afc5e066fcdd7e226dfeafedfeaa897fd3fe9ff5ffaf4d44fbfeefb747efeebff33b7faedeb9b83dafffd5ce96f7b7ecfd5aff318fdbfb47fdbfe9fd7b9e7b80000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('73ae03ecb57eda972606ce1de95cf9329618ee9ea40d07bee1339fd04945d202', 13, 1, '\x646694366c7c00564e2cadb94ecbf166bfe63e5952696355aa97b09780c9896ab8b690a29399cb94becd86ccbf96d7db25849d024e698399988671628766705a4c915e3c7c9e628550649bb9b9c7af8a73a7685aaed4cd3cafb094a8b3a76e64c7846c8a8f90936f97ff9ddd7184a1331821732c2292544c2542293b927f8f89abddb7caecc1a78389599c8d818b43689d9d83e3bdc0a27d9e6aaec66abd9eacc39cb784cb764b9a918e94c3c9745c731eb8d8abd3af8bd69ab27c66a7288f9b296f4c928b6f9356897f5ca65d61786b6219e0f6a170ae799f4343a54c92613c9136865643815b534a536a4730755154a28398f2d5b7706251818fa2520902c69baed0beef548c42628563b097c6debab0e0bcc89c7498cbc18fc5bdacb39ad17da34ea8a59d91839b9ed284abb4a2a368b9a66fc3a65fde9a71c17dcc3d8db55cac78b03d7a3442623f626a61cee2c9af9e979c6792bd98e0cc93f487629f2a580c839089766c948281a2d9f5e2658569906db8b68f93807d2a758b7f7a776d83564ca0619e7f8bc44aa7c58768bc9cb7ac48714e8949ca9c6b747f94053b7033e0fab06b3d1ee568e67e7dd4006780', '\x52494646700100005745425056503820640100003002009d012a10000c0001001c25b0000361a58c1ad14009700000fe44abff84235dff22b4faff9ddf0dfa34ef317afbffed4d8fc23dfcf4ecfda3f938c1bf6401fffcf63eb1bfa06e4a13dd47f98f60eebbfbfaff36aff83401f60adff835ee75ffbafcd8b6bdeba6a2677f4424bffb9b92572ffe972f53feae74b6b2103fe274c226e76e5d466f93babd9fa0cde62c0eb9fdead4fe4d4def4bc9ff7fffd2e43579c1ef755dd7f5fe7581351bf3c71a4aaa2ec9f460e12cb3feffffab9f8d38015cd33c99f5fd2968d33cdfffb5e3f9975fbd0ffcee85fa7574ca855fc51f3f8f19f9ffa7da3e7fb7fdfff3ef16af4173fa7fe451ff13b7ffc3b12522b973fefff277fbd7e9ff580fdc7fed1f9e594c7c09ff4b9a7ffb7fc7fe13bfc7fc7feebfd50a5fffbdfbfb6fcbbf3ff5c07f780ff13b6c07fa5815cc0ef917f739ff3ff1fefeb7022cbeefe3f7fa3ec87fbffab998a385e3fb47fc7fe5627f89dc9ddffe9c8000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('fc9576250259cd9e3ffb3f8ddd89adfc48425177b69da212b55becbce8e58dcd', 14, 1, '\x67623faab26aacd46492dc6d907d685b153091cf8776ceab8ba3d87f4288744479908caca8b99c807731636008529c54a2aca29b5c70b9b998b1e8d84e7892b388a6f7edff2f5c79aaecdae4b477d3792e4292936caebbecbbc4ff88b371687c53a98ffff4c39ac2b1068da591aca5916037f0b6826cc3ca0b5669b89aaebc588373596b699b6f8d84192a5c271ca2bb6d1413a1948d68b89f89e4ac5c7984d4d2edaff0ccd0d8c3c78b709d8d00687126abbeddcb4c5ba191ad7acfe07cb7938f8999a39acb80e7b47a7c5ea83736e4c57ab8b06f836b54c990ba8344839764b4372f72aa8ab3a377826b776c956961871f42703da9a29a90424d089c7fafb77eb272347d5b569e989ab2aa9d8185765c976d659956887d44d7615e7076a50fb084b23531481c4a453f847100361156a6639cb652c3cfac42497140143c94999766b287b17ca4d1dfd44fa36434985a26654064a0797da14261854f7d9da8cea9b12c34266bbd99a5708eb2ae88b9ea8d5896589e9fb49064a2959b8dd7f4b5aeb88d6f4779989a8667a629d8a3bcd3c59158770e4c7a3dc596c8c155c4645d78b4ce8ae4e39fac85c75958536ca200', '\x52494646700100005745425056503820640100005002009d012a10000c0001001c25b000033f08143f1a59ac07400000fed7971f5b8d8c6ff8c5c4a3bd975b3e7a089dff5cb7ffab9fdfe081bbdf6de87f3387ed1b5af7fcffa61d84fc41fd01f7dffdd97ff0d41b8efffc31a53f81dcfff4a318efda3faebffdfdffc9a6255d9cbfb7ed294f19db177661f17b6fc8b6fe7e758353fc8bd94af373ffd2ce9fbcef8fa2679b6b36c946a6546987ea0efb3e3fbba64f4c4f24fe0edce6fb06c19fe0d16f6d3aa6314fd7fb73ebae982e77ffede7e90d0cd69fce7def1b98596fb8d49bda6e4acbfcabfe2ad7d10288e71be2a4dd47f8ffb7fc7f9de7e9bcc6baafe3febfefdfe901fcffbfdd7f9ffebb89f61a9a5f8ffd2e7e3fe7fe1bcff25b9f167dfe7ff277faddbf97e13fed1f9ca9ffe4218ff1fefbdfff39dfebeeb3fd603fd7f56f31bc6bfbfff1ff1ff580ff72bffa5ccffe4d88263f93bfdffdbff4b9f7f74ff9ff8ff5fb1e58becbfeffffa5dd7bfe3fe1720000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('02f8ca679ee6c980e39912511d1710382e7a5e15fdf6fc3a183ac566f09ede9e', 15, 1, '\xa57095abac84abc86fd3b49c999aa54b7a705e6e2a2e46388cb5d76c7b8099636cc5536f93587676795aa5ca877159545c5160b6cbc4cdd1a15f714e92b3a98d9888936275c9669fc3808fdce3d4518972877a9c88647cbc9e995f494b6b6b339fae48b2b37e89648f7f38b08b624ebfcebe4e80863e3f6fa98eb5a88392b08590a79567384000aab888a89faf75548b93a65ecae1c0677f8f8193b892a2e15b54899f6553ba956d90a28a4d7d7c5d8343bfcd458fc0655b814a86a09090a39c7a94be5b5fa2a0565ddd9aafa49cc99bc6d0c5ea9a5966163f6e2865a54b85c162686c17a2a292887cb76a116bb246c7b36dd6beb7a89e938990648e7b855aadcf7db3dc6ab0b6584a4b37a495cfb972cb9239c67d3bb4f4e1c5a2868c9a73d7cf90a4f3c2a1f2d991abc49f839dbe706eaea5929639316c6162bb6f55397b725b7486a8582f4c6e251ba05f3b56797483abdf9899d57b7557adc3c99cb8ecbea29850553679b39b90dcc6746151843d3897b8ba224b6f8b85b18562573e402d5d7479f7ddf2484e3e3c894375eecc878f7ec6798581a1a76c96b36d6188a97976a09777b6c7b8a97fab626b5f0c6309', '\x524946464e0100005745425056503820420100003002009d012a10000c0001001c25b00003300a3d0f628ad2f80000feb820e3f39cf6ffeaf1ded108e9f87f8dffd72a7beedf2a335a3c0f7b735f0fbfbf0f17bfeac36ff1fadfea57fccc6680b9bd96fb63092cfdad0fd9dc2257f9763ac5db1bedffbadd86975fbfd3ba42772eaafbb473bfbd55710f103f424820780b4fd7eabfeaffed1d5b9fd7351edfa49ffe5c7a5fc337fcd514de133fe808de3cd5fdedbdf8cff7d8723f5edfb06fec2fb3077b42f922f679ffc35dd9fc3f85b6dcd7fffbb7f68f0e3f5ff3bb7013f5894416b065ffa9b9eff7ff1ff1efa067b5ffc4ed1b42f7d8ff89dbca3ff96f3fdffe9013dcfff861d91d4cddbbe3fe3d71507c67629fc9acce9fc9dddcd3fad7d62cff6b85fee3fe7017ed79ffc3f49aedffedff59fe66dea67f47e101abb6ffc9dfefffa7fd2f137ec5db47ec9731bfe8b588000000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('2d8fc76acfcf5501d6ba8c2d5f3c2ddeb2dbbb5bd3ba5ef6feff7c1fc669a921', 16, 1, '\x255f3b97c3b290979d7d7483893280c75ec8a7cddd6383304438007195a64f635e958435a8d7ac97a899635a66cac6d1a9779bbb80b2426a7150692ba9a35b134c5f647f8cdbbfa1726e38a080759a6f8ba7abad819869abca8a4c7a693740279ca5863190ac5179b8ad7ac3b287619575696054627f93995a7145768c3f658a64abab9baa9f9672afb699b1cfcfa1f27e3b4896a996225133285269c190bcac54615f6a30c6b793efa8a1d9b1769c896bc4bad1893f6397a59557b182558b8e944da8820e6390775a9d8c5cb07b5ee3a8736a572789b291e5a4c1a3807d49522789b2807c56b9a632efa95995908e56a8cb7fa48da045625b1d8c45805e575c4c31a1b98868ad81625fac6d1bb8ca96ce5f85554292559f97cc8da0b18ddfa0b2c97b23560d0c854e00748c8294acdbbea991c7a15ec4b20e596d816d9b905872a26e68b9c0939bcf9e88ead669d4ff567e7f7a7c2e569e5541938095d1ec9db5bfaf838fff9cb49450a5fda9fdb970b78883aa8495a1384333a8b988404319cae5c22ba66f487661bc7990861cb3e149e0c6269bbc80a06168796f8190bdb08ca77d45a7b3712dde865ebf9acc9ab0', '\x52494646740100005745425056503820680100001002009d012a10000c0001001c25b0000300421fe9b3f9acc000cb437bbf67fff2af0d703faf12f8fcff140ff920fba9ffa84b627f40bfc4cf66a0bf1bdfd5a085df90ed1e04aff33a1098a8fe761906d7987ffe1a826fcfe1499611ffe973f7d77fff0417cd562581a3e7b23e913a556df7ab53dfcf6977c787e4389bced00f09fe8eaddf15506e63f9ff3fdf8eb4fcd6c6f7ff0695ad7e7b561f3c58f6b7ffd1effea55fd3dfccff8edf08d1fe66a9fc0e5987ff7affdfe1d17fcf917dc9fb46c84747af7caddffda4b0ffde903b07ae1c7f8bd65ff1ff4ff8ffeff93bbffd3fdfe615ff3731afb89017fe13b3dcffe3fd7ee8acbfe099a1ffe7fe7fcfdfe4ee7fe7fdfdffedff4ff9e3f39a24ebb1fdff24d9fdcff60ffe23010fef13bf3ff5ff980ff3ff980fde64d0b197d8dffdfce02fdb7fce03fd5ce9ff91e5c2b90efffc9dde51ffdfff33baffd7fe7ff0e7cff47d8040fe7ffa5cfefff9ffc767f9ff9ffcceedef4000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('5b91d9c534ca81b58c9c609e306d8e8476c0bd4e2d1c1b68fbd000a47525d85b', 17, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.thumbnails OVERRIDING SYSTEM VALUE VALUES ('625d9614f39eb0e122112956a5e209d82985814f954a6259ca957341f8548f91', 18, 1, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '\x52494646240000005745425056503820180000003001009d012a0100010001001c25a400037000fefe06d000');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (1, 'a', 'a', '{1824731727}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (2, 'lighthouse', 'lighthouse', '{1585444820,320346997,335938426,1573561146,619815859,418924492,1105850386,1833885669,1007277710,841126911,1823664033,1758011099,608872478,1491045129,1850229372,1036507304,331840541,1247340069,1186970132,879219844,1141403421,1101417603,849207853,949832714,1608980228,1514747034,695376436,594686995,1594237471,742231217,641540758,1878098646,1710304497}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (3, 'on', 'on', '{81466596,1753641167,1037827067}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (4, 'cliff', 'cliff', '{629572596,1585444820,681280318,1800899929,1239148511,612051102,1462861802,395874552,1583326008,278924533,1016169694,1072981419,2084072396}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (5, 'noon', 'noon', '{869602319,1062767791,81466596,1602777124,1093671500,2052241180,1037827067,678350676,1352687564,1346464471,1807938204}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (6, 'sunset', 'sunset', '{852647612,1556998537,970308136,1007277710,119381020,1586444951,685401979,1334086275,1113669741,1930040046,1661387901,557214374,1656357609,1757747960,1720270867,1406226538,1880075527,2054206742,1950150653,1097138052,1917391710,2080721333,1230854604,62095291,921399234,1283536234}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (7, 'fog', 'fog', '{1471795467,943016118,1004844320,1096054409,1429907039,1806081625,1213108205,548393545,667031120}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (8, '1', '1', '{832478437}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (9, '3', '3', '{679849380}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (12, 'um', 'um', '{273236308,2081695103,546685257}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (13, 'farol', 'farol', '{610649992,1100622852,1089387169,1943807090,1211671459,955978299,992481244,120233883,616614586,2032627704,936178596,956103984,1196084030,198075363}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (14, 'noite', 'noite', '{869602319,1273585205,1363622810,464068077,1602777124,897698006,802068578,1734737996,1142436182,1761889206,895121412,924632669,1219162195,2113069098}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (15, 'with', 'with', '{182751769,1363622810,619815859,1723463218,651452678,1480506898,516886128,478825040,1925994178,2039484927,103163889,203852246}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (16, 'sailboats', 'sailboats', '{1069495426,78170354,1492219825,362191632,1703916425,1283758636,892075678,1640187717,1407340713,1891583488,590856908,1767474865,438652765,912355453,1268931942,436597304,1247046589,116566857,1680391998,1733123659,671926412,391411410,421589172,440734145,1426360070,1784428888,491567389,1376595930,1834324356,1823921656,1408134054,540179749}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (17, 'no', 'no', '{869602319,1602777124,834098752}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (18, 'picture', 'picture', '{759454074,279902585,741396447,359831007,1456293806,813977134,1092173137,1704601767,1358942846,1870023317,545079838,1188396677,1180602127,192173624,1017816586,807304432,1016325200,1939975809,706882048,647426298,706439258,1697194635,542978577,751872689,1675812960,772892922,1629692459,1520482912}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (19, 'yet', 'yet', '{1098785483,119381020,757286624,1975635973,1661387901,1597192405,2003196743,73266665,822470032}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (20, 'in', 'in', '{804669223,1135289100,1067271586}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (21, 'thunderstorm', 'thunderstorm', '{619815859,1716075377,1556998537,2017229003,1053299909,1940672134,1257116806,156354295,1808001378,249281219,938052151,1219282840,284769985,551797043,242042976,1084260902,185539214,850163093,2108128542,534013840,2020327283,1231038927,573721099,1360040481,2708864,135328712,1969686413,1323605958,223256979,91686875,2013328286,1132686293,252190666,1920985999,1241281476,652512834,493295113,1829626502}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (22, 'walrus', 'walrus', '{227104256,1016967861,458036002,1046464028,1833885669,1641296427,1259268137,1619764831,1106590408,431514636,1253400230,511768577,1739953263,1827263314,1263081521,1073269419,1561104462,1448138611,1911561232,88198794,1379704538,1973179833,19760931,532466262,1796020428,608129565}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (23, 'top', 'top', '{1808001378,2044496469,127831369,258772965,1476092948,631138101,161959182,1564223683,465055289}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (24, 'hat', 'hat', '{1797542223,892075678,125384036,1225119268,1619136531,1677147892,1162885573,766600289,459249172}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (25, 'heron', 'heron', '{1754444611,1940672134,1089387169,81466596,80729960,260204092,950852530,1882042125,1037827067,1234244805,816085163,1007723089,1134990431,2015693844}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (26, 'reeds', 'reeds', '{813977134,843418725,163976238,1151487597,1557735941,1186150284,1904506173,1021325182,1145518597,89953462,1673241381,1865825157,786430310}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (29, 'porcelain', 'porcelain', '{1509264352,249281219,1144364212,426303398,246140983,1494365133,78170354,804669223,900263883,2079288093,985415500,1839096911,1957629821,558912222,2063741990,1412493914,1067271586,737444646,2060272775,1950294052,1595044839,1677471669,2129684323,1879180224,1529827331,1740704849,2055019473,1364215826,1841173568,2025642394,1146258888,820205394}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (30, 'teapot', 'teapot', '{464068077,838037097,916266130,1509264352,2053793881,2012510662,1195600857,1323269505,573783709,257866119,1707935382,1901283812,920781391,940599020,1589469603,462390613,1118870066,1279458961,720370142,1876761896,1338387199,694889904,1817823558,8895544,1169512654,53567028}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (31, 'an', 'an', '{1268417059,667411976,949284222}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (32, 'oak', 'oak', '{1283758636,1940912228,551157255,220617628,103749468,668250956,64241471,1284876792,1023368567}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (33, 'table', 'table', '{404750305,1329701942,688593748,1520751041,1950522314,972136838,1389211177,541146000,1292027954,1582091251,1840191525,1821132553,600691150,522423708}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (34, 'add', 'add', '{1005614764,88837262,1470960263,2123184627,1183250510,1417662755,1966099413,1267446263}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (35, 'sparrow', 'sparrow', '{182920443,707370339,1100622852,1903004877,1089387169,921616516,1723482320,1581126545,883883482,178993584,873988424,1108900717,1885056887,1242951979,1044867414,829908930,16011694,924696225,942518325,162432601,920638614,123527930,103314527,933970483}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (36, 'candle', 'candle', '{450772394,1268417059,2017229003,36063383,1520751041,1988319617,832462185,66768310,2085543540,570918345,1292027954,1882979713,1544189354,1522644801,1051554373,37957143,151949807,264590084,1806276096,1464322642,174813338,1845999006,1391061452,326123995,798891401,687069584}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (37, 'violin', 'violin', '{107547321,343269228,1943807090,1585444820,804669223,1781821074,1661448427,252918227,553014316,1348254707,1067271586,1581182985,1284202471,1302855883,1930689257,1008840760,1219918851,1234510639,1999558925,941396956,1272159606,1969776468,978988421,1627311797,801932388,402259491}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (38, 'window', 'window', '{182751769,804669223,2017229003,1319297098,921616516,1723463218,1483021755,83060074,818575017,1313707148,1885056887,477228228,1385853080,1414640243,632020630,740135613,184115406,204644901,2110312128,1954448107,244656487,2137998722,1993935273,35172807,196017644,1078432040}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (39, 'curtain', 'curtain', '{397629332,1456293806,98328151,404750305,78170354,804669223,2079208383,751409380,1938648828,1827226632,1914228034,1412493914,1067271586,759382297,1672011077,1643012892,2050265110,2103006223,1494341988,1532454717,1083020343,1205882926,1508961407,1110056821,1162337132,1762086070,1852475567,1485077210}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (40, 'the', 'the', '{619815859,1754444611,1219282840,505591539,1317411932,886070819,417952792,1808980662,1418355944}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (41, 'snow', 'snow', '{2011216458,869602319,921616516,465428065,1203935997,1216763495,1885056887,1266936206,1651818167,1745594022,1686519302,1831891501}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (42, 'paper', 'paper', '{707370339,916266130,698318703,1940672134,1182071112,1135201612,1381616146,110665560,1210816446,2023059259,214431558,37065701,435118319,1476829708}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (43, 'crane', 'crane', '{1484856645,858958882,1268417059,1136648320,886864238,1228305256,1064057290,947475965,1287692805,1730337190,326123995,473976655,1603027240,342175212}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (44, 'kite', 'kite', '{2044673207,1363622810,464068077,360863900,743066636,1734737996,1142436182,783613981,1301604508,1280737963,870364325,112764124}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (45, 'over', 'over', '{225269967,45231276,1940672134,1630551268,2084278100,81666305,1210816446,180120315,774687185,668403118,388015463,1456039812}');
INSERT INTO public.words OVERRIDING SYSTEM VALUE VALUES (46, 'dunes', 'dunes', '{806591735,1556998537,1136648320,1211094733,1548679388,611237249,904843307,910639150,1151733534,670519337,1403373652,1536978460,711328505,1342986321}');
SELECT pg_catalog.setval('public.pentimento_migrations_id_seq', 11, true);
SELECT pg_catalog.setval('public.sessions_key_seq', 9, true);
SELECT pg_catalog.setval('public.thumbnails_serial_seq', 18, true);
SELECT pg_catalog.setval('public.words_key_seq', 46, true);
ALTER TABLE ONLY public.pentimento_migrations
    ADD CONSTRAINT "PK_f560de25fd023db536ff5203b12" PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.facet_counts
    ADD CONSTRAINT facet_counts_pkey PRIMARY KEY (session_key, term);
ALTER TABLE ONLY public.facets
    ADD CONSTRAINT facets_pkey PRIMARY KEY (session_key, term, block);
ALTER TABLE ONLY public.image_holds
    ADD CONSTRAINT image_holds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.image_keys
    ADD CONSTRAINT image_keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.index_rebuilds
    ADD CONSTRAINT index_rebuilds_pkey PRIMARY KEY (session_key, part);
ALTER TABLE ONLY public.index_versions
    ADD CONSTRAINT index_versions_pkey PRIMARY KEY (part);
ALTER TABLE ONLY public.input_pictures
    ADD CONSTRAINT input_pictures_pkey PRIMARY KEY (session_key, iteration_index, hash);
ALTER TABLE ONLY public.iterations
    ADD CONSTRAINT iterations_pkey PRIMARY KEY (session_key, index);
ALTER TABLE ONLY public.labels
    ADD CONSTRAINT labels_pkey PRIMARY KEY (session_key, name);
ALTER TABLE ONLY public.library
    ADD CONSTRAINT library_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (term, session_key, block);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (session_key, idempotency_key);
ALTER TABLE ONLY public.released_images
    ADD CONSTRAINT released_images_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.retired_image_keys
    ADD CONSTRAINT retired_image_keys_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_pkey PRIMARY KEY (session_key, index);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_id_key UNIQUE (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.sidecars
    ADD CONSTRAINT sidecars_pkey PRIMARY KEY (session_key, iteration_index, name);
ALTER TABLE ONLY public.starter_sessions
    ADD CONSTRAINT starter_sessions_pkey PRIMARY KEY (session_key);
ALTER TABLE ONLY public.thumbnails
    ADD CONSTRAINT thumbnails_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.thumbnails
    ADD CONSTRAINT thumbnails_serial_key UNIQUE (serial);
ALTER TABLE ONLY public.words
    ADD CONSTRAINT words_pkey PRIMARY KEY (key);
CREATE INDEX facets_term_idx ON public.facets USING btree (((term || ''::text)));
CREATE INDEX input_pictures_hash_idx ON public.input_pictures USING btree (hash);
CREATE INDEX iterations_branch_idx ON public.iterations USING btree (session_key, index, parent_index, erased) WHERE (erased OR (parent_index IS DISTINCT FROM (index - 1)));
CREATE INDEX iterations_file_name_idx ON public.iterations USING btree (((source ->> 'fileName'::text))) WHERE ((source ->> 'fileName'::text) IS NOT NULL);
CREATE INDEX iterations_image_idx ON public.iterations USING btree (image_hash, session_key);
CREATE INDEX labels_iteration_idx ON public.labels USING btree (session_key, iteration_index);
CREATE INDEX postings_block_idx ON public.postings USING btree (session_key, block);
CREATE INDEX sessions_recency_idx ON public.sessions USING btree (updated_at, key);
CREATE INDEX words_keys_idx ON public.words USING gin (keys) WITH (gin_pending_list_limit='64');
CREATE INDEX words_term_idx ON public.words USING btree (term);
ALTER TABLE ONLY public.facet_counts
    ADD CONSTRAINT facet_counts_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.facets
    ADD CONSTRAINT facets_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.index_rebuilds
    ADD CONSTRAINT index_rebuilds_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.input_pictures
    ADD CONSTRAINT input_pictures_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.iterations
    ADD CONSTRAINT iterations_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.labels
    ADD CONSTRAINT labels_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.sidecars
    ADD CONSTRAINT sidecars_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.starter_sessions
    ADD CONSTRAINT starter_sessions_session_fkey FOREIGN KEY (session_key) REFERENCES public.sessions(key) ON DELETE CASCADE;
