// What the baselines that read a library's own database share.
import pg from 'pg';
import { EmbeddedPostgres } from '../../dist/platform/database/embedded/embedded-postgres.js';

const { DATABASE_URL: connectionString, PENTIMENTO_DATA_DIR: dataDir } = process.env;
const embedded = new EmbeddedPostgres({ dataDir });

export async function openDatabase() {
  return new pg.Pool(connectionString ? { connectionString } : await embedded.start());
}

/** Prints the URL, and serves until it is told to stop. */
export async function serve(app, pool) {
  console.log(await app.listen({ host: '127.0.0.1', port: 0 }));
  process.once('SIGTERM', async () => {
    await app.close();
    await pool.end();
    await embedded.onApplicationShutdown();
  });
}
