import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import MiniSearch from 'minisearch';
import pg from 'pg';
import { startService } from '../../test/support/service.js';
import { median, percentile, range, report, timed, timesOf } from '../figures.js';
import { call } from '../http.js';
import { promptAt, references } from '../prompts.js';

export async function measure({ engine, prompts, libraries, sized }) {
  const size = sized(100_000);
  const library = await libraries.of(engine, size);
  const all = references(prompts, 1200, 1);
  const [warmUp, asked] = [all.slice(0, 600), all.slice(600)];

  const service = await startService({ library });
  const resolve = (reference) =>
    call(`${service.url}/api/v1/sessions/big/resolve?reference=${encodeURIComponent(reference)}`);
  const first = await timed(() => resolve(warmUp[3]));
  await timesOf(warmUp, resolve);
  const fresh = await timesOf(asked, resolve);
  const repeated = await timesOf(asked, resolve);
  const byIndex = await timesOf(
    range(600).map((turn) => (turn * 7919) % size),
    resolve,
  );
  await service.stop();

  const texts = range(size).map((position) => promptAt(prompts, position));
  const index = new MiniSearch({
    fields: ['prompt'],
    searchOptions: { fuzzy: 0.2, prefix: true, combineWith: 'AND' },
  });
  const build = await timed(() => index.addAll(texts.map((prompt, id) => ({ id, prompt }))));
  await timesOf(warmUp.slice(0, 60), (reference) => index.search(reference));
  const inProcess = await timesOf(asked, (reference) => index.search(reference));
  const trigrams = await trigramTimes(library.env.DATABASE_URL, texts, asked.slice(0, 30));

  report('Text, median', 'ms', median(fresh), ['MiniSearch', median(inProcess)], { most: 1 });
  report('Text, median', 'ms', median(fresh), ['pg_trgm', median(trigrams)], { most: 1 / 30 });
  report('Text, median', 'ms', median(fresh), ['by index', median(byIndex)], { most: 3 });
  report(
    'Text, 95th percentile',
    'ms',
    percentile(fresh, 0.95),
    ['MiniSearch', percentile(inProcess, 0.95)],
    { most: 1 },
  );
  report('Text asked before, median', 'ms', median(repeated), ['new text', median(fresh)]);
  report('First call after a restart', 'ms', first, ["MiniSearch's build", build], { most: 0.1 });
}

/** `word_similarity` over a GIN index, on the same engine as the product. */
async function trigramTimes(connectionString, texts, asked) {
  const database = connectionString
    ? new pg.Client({ connectionString })
    : await PGlite.create({ extensions: { pg_trgm } });
  await database.connect?.();
  try {
    await database.query('BEGIN');
    await database.query('CREATE EXTENSION pg_trgm');
    await database.query('CREATE TABLE trigram_prompts (prompt text, position bigint)');
    await database.query(
      'INSERT INTO trigram_prompts SELECT * FROM unnest($1::text[]) WITH ORDINALITY',
      [texts],
    );
    await database.query('CREATE INDEX ON trigram_prompts USING gin (prompt gin_trgm_ops)');
    await database.query('ANALYZE trigram_prompts');
    const sql = `SELECT position FROM trigram_prompts WHERE $1 <% prompt
                 ORDER BY word_similarity($1, prompt) DESC, position DESC LIMIT 1`;
    return await timesOf(asked, (reference) => database.query(sql, [reference]));
  } finally {
    await (database.end?.() ?? database.close());
  }
}
