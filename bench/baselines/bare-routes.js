// Fastify and pg with nothing between them, on a library's own rows and files. Prints its URL.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Fastify from 'fastify';
import { openDatabase, serve } from './library.js';

const dataDir = process.env.PENTIMENTO_DATA_DIR;
const pool = await openDatabase();

async function rowsOf(sessionId, indices) {
  const session = await pool.query('SELECT * FROM sessions WHERE id = $1', [sessionId]);
  const sql = 'SELECT * FROM iterations WHERE session_key = $1 AND index = ANY($2::int[])';
  return (await pool.query(sql, [session.rows[0].key, indices])).rows;
}

async function withImage(row) {
  const file = await readFile(join(dataDir, 'images', row.image_hash.slice(0, 2), row.image_hash));
  return { ...row, image: file.toString('base64') };
}

const app = Fastify();
app.get('/api/v1/sessions/:id/resolve', ({ params, query }) =>
  rowsOf(params.id, [query.reference]),
);
app.get('/api/v1/sessions/:id/compare', async ({ params, query }) => {
  const rows = await rowsOf(params.id, [query.iterationIndex1, query.iterationIndex2]);
  return query.images === 'none' ? rows : Promise.all(rows.map(withImage));
});
await serve(app, pool);
