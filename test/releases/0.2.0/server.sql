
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
INSERT INTO public.api_keys VALUES ('94d5cf91b260', 'writer', '332f8fe7b8e389e3849562a0db284d98f36a5dd0f5217cebd2bd25dd8772eed0', false, '2026-12-31 07:35:52.448+00', NULL);
INSERT INTO public.api_keys VALUES ('12c90c2beb7e', 'reader', '3fe2f4dcc4c00c24056c3b72bf9a7ed8949c2c60d6173a9c9df483d9dac17ccd', true, '2026-12-31 07:35:52.669+00', NULL);
INSERT INTO public.api_keys VALUES ('20efb2e73dee', 'revoked', '3f9074b0962ed77cacd3e1dbf1d6318b2a4317f54181881baf16f4ca79239e48', false, '2026-12-31 07:35:52.926+00', '2026-12-31 07:35:53.182+00');
INSERT INTO public.facet_counts VALUES (1, 'model sdxl', 1);
INSERT INTO public.facet_counts VALUES (2, 'sampler Euler', 4);
INSERT INTO public.facet_counts VALUES (3, 'model base.safetensors', 2);
INSERT INTO public.facet_counts VALUES (3, 'sampler euler', 2);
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
INSERT INTO public.facets VALUES (2, 0, 0, 'hour 2026-12-31T07', B'1111');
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
INSERT INTO public.facets VALUES (3, 0, 0, 'hour 2026-12-31T07', B'11');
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
INSERT INTO public.index_versions VALUES ('words', 1);
INSERT INTO public.index_versions VALUES ('facets', 1);
INSERT INTO public.iterations VALUES (1, 0, 'a lighthouse on a cliff, noon', 16, 12, '{"seed":1,"steps":20}', '2025-05-06 07:00:00+00', NULL, NULL, '8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539', '{"hash":"8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt,parameters}');
INSERT INTO public.iterations VALUES (1, 1, 'a lighthouse on a cliff, sunset, (fog:1.3)', 16, 12, '{"steps":30,"seed":"18446744073709551615","model":"sdxl","z":{"b":[1],"a":null}}', '2025-05-06 07:01:00+00', 0, NULL, 'db0a76964893264a26f8fb9d4487cb3daa4b39486eb40283901ee1119a7fc821', '{"hash":"db0a76964893264a26f8fb9d4487cb3daa4b39486eb40283901ee1119a7fc821","mimeType":"image/jpeg","byteLength":445,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt,parameters}');
INSERT INTO public.iterations VALUES (1, 3, 'um farol à noite, 灯台 🌙', 16, 12, '{}', '2025-05-06 07:03:00+00', 2, NULL, 'aae3f8a5de51fa59c15cc8198664a4e5c0676cbb5d0a5a2445f805da95e0f1e0', '{"hash":"aae3f8a5de51fa59c15cc8198664a4e5c0676cbb5d0a5a2445f805da95e0f1e0","mimeType":"image/webp","byteLength":256,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (1, 4, 'a lighthouse with sailboats, no picture yet', 64, 64, '{}', '2025-05-06 07:04:00+00', 0, NULL, NULL, NULL, false, 'generate', NULL, NULL, 'given', 0, NULL, '{prompt}');
INSERT INTO public.iterations VALUES (1, 2, '', 16, 12, '{}', '2025-05-06 07:02:00+00', 1, NULL, '84fc9ebfcea21c2885d50f5ca478b6d023e721cb22f0f2a69ffc7314b2420c03', NULL, true, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (1, 5, 'a lighthouse in a thunderstorm', 4, 4, '{"seed":5}', '2025-05-06 07:05:00+00', 1, NULL, '6c639db853fc5615433c96938cbe52b070f74887538808dcf4e8b06f87845df1', '{"hash":"6c639db853fc5615433c96938cbe52b070f74887538808dcf4e8b06f87845df1","mimeType":"image/png","byteLength":141,"width":4,"height":4}', false, 'generate', NULL, NULL, 'given', 0, NULL, '{prompt,parameters}');
INSERT INTO public.iterations VALUES (2, 0, 'a walrus', 1, 1, '{"negativePrompt":"","seed":1,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 07:35:51.563+00', NULL, '{"generator":"automatic1111","fileName":"00001.png","path":"00001.png"}', 'b59d2fd63db805c90eb05948681a26f462c8c82c742f8a96bf076ab0cc740ba9', '{"hash":"b59d2fd63db805c90eb05948681a26f462c8c82c742f8a96bf076ab0cc740ba9","mimeType":"image/png","byteLength":149,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (2, 1, 'a walrus in a top hat', 1, 1, '{"negativePrompt":"","seed":2,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 07:35:51.563+00', 0, '{"generator":"automatic1111","fileName":"00002.png","path":"00002.png"}', 'c1f0e4bf3c3a181f3c2eef4b9e7953d709e10f0cccd6ab18f768d2a67cb0388b', '{"hash":"c1f0e4bf3c3a181f3c2eef4b9e7953d709e10f0cccd6ab18f768d2a67cb0388b","mimeType":"image/png","byteLength":162,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (2, 2, 'a walrus in a top hat', 1, 1, '{"negativePrompt":"","seed":3,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 07:35:51.563+00', 0, '{"generator":"automatic1111","fileName":"00003.png","path":"00003.png"}', '20fe61b9a7d07abfa98c0c21e2f7af47315da0183f79d354b54d6bca01cf8a70', '{"hash":"20fe61b9a7d07abfa98c0c21e2f7af47315da0183f79d354b54d6bca01cf8a70","mimeType":"image/png","byteLength":162,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (2, 3, 'a walrus in a top hat', 1, 1, '{"negativePrompt":"","seed":4,"steps":20,"cfgScale":7,"sampler":"Euler"}', '2026-12-31 07:35:51.563+00', 0, '{"generator":"automatic1111","fileName":"00004.png","path":"00004.png"}', 'fcb82f8ba4b5e0b31eb0a3981087d5e5d9ac241ad3463405ce517cb54f904e35', '{"hash":"fcb82f8ba4b5e0b31eb0a3981087d5e5d9ac241ad3463405ce517cb54f904e35","mimeType":"image/png","byteLength":162,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (3, 0, 'a heron', 1, 1, '{"negativePrompt":"blur","seed":7,"steps":20,"cfgScale":6.5,"sampler":"euler","scheduler":"karras","model":"base.safetensors"}', '2026-12-31 07:35:51.604+00', NULL, '{"generator":"comfyui","fileName":"ComfyUI_00001_.png","path":"ComfyUI_00001_.png"}', 'e7962012e18f0abc589ff881143efc4575e440b81a6c2c17f03ea9ed4eb485f9', '{"hash":"e7962012e18f0abc589ff881143efc4575e440b81a6c2c17f03ea9ed4eb485f9","mimeType":"image/png","byteLength":627,"width":1,"height":1}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (3, 1, 'a heron in reeds', 1, 1, '{"negativePrompt":"blur","seed":7,"steps":20,"cfgScale":4,"sampler":"euler","scheduler":"karras","model":"base.safetensors"}', '2026-12-31 07:35:51.604+00', 0, '{"generator":"comfyui","fileName":"ComfyUI_00002_.png","path":"ComfyUI_00002_.png"}', '236b1dc642e42a2988f7e01b13a0fa0d2b0bee5b00b9ce489bcc82ecc2a9f151', '{"hash":"236b1dc642e42a2988f7e01b13a0fa0d2b0bee5b00b9ce489bcc82ecc2a9f151","mimeType":"image/png","byteLength":634,"width":1,"height":1}', false, 'generate', NULL, NULL, 'recipe', 0, NULL, '{}');
INSERT INTO public.iterations VALUES (4, 0, 'a lighthouse', 16, 12, '{}', '2025-05-06 07:06:00+00', NULL, NULL, '8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539', '{"hash":"8268790574dcfadd49dde1fbf736aa6f00c280ac5c4295ada7e8f55933b77539","mimeType":"image/png","byteLength":677,"width":16,"height":12}', false, 'generate', NULL, NULL, 'order', 0, NULL, '{prompt}');
INSERT INTO public.labels VALUES (1, 'client-pick', 1);
INSERT INTO public.labels VALUES (1, 'night', 3);
INSERT INTO public.library VALUES ('f82d27b2-3801-40ce-b837-1a4f8c55842c', false);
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
INSERT INTO public.receipts VALUES (1, 'sent-once', '963f2365f08f38e66cfc466fc92544aa61a19501251dd12f23e7f7d55ff6ac59', 5, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (1, 'poster', 'Cartaz “final”', 6, 3, '2026-12-31 07:35:51.346+00', '2026-12-31 07:35:51.549+00', 1, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (2, 'studio', 'studio', 4, 3, '2026-12-31 07:35:51.58+00', '2026-12-31 07:35:51.594+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (3, 'graphs', 'graphs', 2, 1, '2026-12-31 07:35:51.631+00', '2026-12-31 07:35:51.637+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (4, 'twin', 'twin', 1, 0, '2026-12-31 07:35:51.65+00', '2026-12-31 07:35:51.655+00', 0, false);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (5, 'empty', 'empty', 0, NULL, '2026-12-31 07:35:51.661+00', '2026-12-31 07:35:51.661+00', 0, false);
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
SELECT pg_catalog.setval('public.pentimento_migrations_id_seq', 11, true);
SELECT pg_catalog.setval('public.sessions_key_seq', 6, true);
SELECT pg_catalog.setval('public.thumbnails_serial_seq', 1, false);
SELECT pg_catalog.setval('public.words_key_seq', 28, true);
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
