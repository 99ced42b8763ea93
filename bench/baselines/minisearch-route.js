// MiniSearch over one session, behind Fastify, reading the best hit's row. Prints its URL.
import Fastify from 'fastify';
import MiniSearch from 'minisearch';
import { openDatabase, serve } from './library.js';

const pool = await openDatabase();
const { rows } = await pool.query(
  `SELECT key, index AS id, prompt FROM iterations JOIN sessions ON key = session_key
   WHERE sessions.id = 'big' AND NOT erased`,
);
const index = new MiniSearch({
  fields: ['prompt'],
  searchOptions: { fuzzy: 0.2, prefix: true, combineWith: 'AND' },
});
index.addAll(rows);

const app = Fastify();
app.get('/api/v1/sessions/big/resolve', async ({ query }) => {
  const [hit] = index.search(query.reference);
  const sql = 'SELECT * FROM iterations WHERE session_key = $1 AND index = $2';
  return hit ? (await pool.query(sql, [rows[0].key, hit.id])).rows : [];
});
await serve(app, pool);
