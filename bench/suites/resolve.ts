import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import MiniSearch from 'minisearch';
import pg from 'pg';
import { median, percentile, range, report, timed, timesOf } from '../figures.js';
import { call } from '../http.js';
import { BIG } from '../libraries.js';
import { references } from '../prompts.js';
import { withService } from '../service.js';
import { liveIndices, usedHistory } from '../used-history.js';

const CALLS = 600;

export async function measure({ engine, prompts, libraries, sized, oncePerRun }) {
  const size = sized(BIG);
  const library = await libraries.of(engine, size);
  const history = usedHistory(prompts, size);
  const live = liveIndices(history);
  const all = references(prompts, 2 * CALLS, 1);
  const [warmUp, asked] = [all.slice(0, CALLS), all.slice(CALLS)];

  const { first, byText, byIndex } = await withService({ library }, async ({ url }) => {
    const resolve = (reference) =>
      call(`${url}/api/v1/sessions/big/resolve?reference=${encodeURIComponent(reference)}`);
    const first = await timed(() => resolve(warmUp[3]));
    await timesOf(warmUp, resolve);
    const byText = await timesOf(asked, resolve);
    const indices = range(CALLS).map((turn) => live[(turn * 7919) % live.length]);
    return { first, byText, byIndex: await timesOf(indices, resolve) };
  });

  const texts = live.map((index) => history[index].prompt);
  const peer = await oncePerRun('MiniSearch', () =>
    miniSearchTimes(texts, warmUp.slice(0, 60), asked),
  );
  const trigrams = await trigramTimes(library.env.DATABASE_URL, texts, asked.slice(0, 18));

  const what = `Resolve text among ${size.toLocaleString('en')}`;
  const [typical, slow] = [median(byText), percentile(byText, 0.95)];
  report(`${what}, median`, 'ms', typical, ['MiniSearch', median(peer.times)], { most: 1 });
  report(`${what}, median`, 'ms', typical, ['pg_trgm', median(trigrams)], { most: 1 / 30 });
  report(`${what}, median`, 'ms', typical, ['Resolve by index', median(byIndex)], { most: 3 });
  report('Its 95th percentile', 'ms', slow, ['MiniSearch', percentile(peer.times, 0.95)], {
    most: 1,
  });
  report('The first call after a restart', 'ms', first, ["MiniSearch's build", peer.build], {
    most: 0.1,
  });
}

async function miniSearchTimes(texts, warmUp, asked) {
  const index = new MiniSearch({
    fields: ['prompt'],
    searchOptions: { fuzzy: 0.2, prefix: true, combineWith: 'AND' },
  });
  const build = await timed(() => index.addAll(texts.map((prompt, id) => ({ id, prompt }))));
  await timesOf(warmUp, (reference) => index.search(reference));
  return { build, times: await timesOf(asked, (reference) => index.search(reference)) };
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
