import pg from 'pg';
import { DataSource, type DataSourceOptions, MigrationExecutor, type QueryRunner } from 'typeorm';
import { codeOf, messageOf } from '../errors/failure.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { ADVISORY_LOCKS } from './advisory-locks.js';
import { negotiate } from './server/negotiate.js';
import { ServerClient } from './server/server-client.js';

const OLDEST_POSTGRES = 15;
/** A privilege is lacking, or the role may use no schema on its search path. */
const NOT_PERMITTED = ['42501', '3F000'];

interface SchemaAccess {
  role: string;
  schema: string;
  exists: boolean;
  mayCreate: boolean | null;
}

// In local time the driver drops the seconds of historical offsets, which shifts old dates.
pg.defaults.parseInputDatesAsUTC = true;

/** Connects and brings the schema up to date, or says in one sentence why it cannot. */
export async function connect(options: DataSourceOptions): Promise<DataSource> {
  try {
    const dataSource = await new DataSource(await withServerSettings(options)).initialize();
    const runner = dataSource.createQueryRunner();
    try {
      await checkServer(runner);
      await migrate(dataSource, runner).catch(async (error: unknown) => {
        throw NOT_PERMITTED.includes(codeOf(error) ?? '') ? await withRemedy(error, runner) : error;
      });
    } finally {
      await runner.release();
    }
    return dataSource;
  } catch (cause) {
    const which = 'url' in options && options.url ? 'at DATABASE_URL' : 'in the data folder';
    const sentence = `The database ${which} cannot be used: ${messageOf(cause)}.`;
    throw new PentimentoError('UNAVAILABLE', sentence, undefined, { cause });
  }
}

async function withServerSettings(options: DataSourceOptions): Promise<DataSourceOptions> {
  if (options.type !== 'postgres' || !options.url) return options;
  const config = await negotiate(options.url, options.connectTimeoutMS);
  const extra = { ...(options.extra as object), ...config, Client: ServerClient };
  // Only the driver reads the URL: TypeORM's own parser fails on a bare `%` in a password.
  return { ...options, url: undefined, extra };
}

/** From Postgres 15 on, only a database's owner may create tables in `public`. */
async function withRemedy(cause: unknown, runner: QueryRunner): Promise<Error> {
  // `current_schema()` passes over a schema that does not exist or that the role may not use.
  const [access] = await runner.manager.query<[SchemaAccess]>(
    `WITH wanted AS (
       SELECT coalesce(current_schema(), (
         SELECT (parse_ident(entry))[1]
         FROM string_to_table(current_setting('search_path'), ',') AS entry
         WHERE trim(entry) NOT IN ('"$user"', '$user', '""') LIMIT 1
       ), current_user) AS name
     )
     SELECT quote_ident(current_user) AS role, quote_ident(name) AS schema,
            EXISTS (SELECT FROM pg_namespace WHERE nspname = name) AS "exists",
            has_schema_privilege(current_schema(), 'CREATE') AS "mayCreate"
     FROM wanted`,
  );
  return new Error(`${messageOf(cause)}; ${remedyFor(access)}`, { cause });
}

function remedyFor({ role, schema, exists, mayCreate }: SchemaAccess): string {
  if (mayCreate) {
    return `connect as the role that owns Pentimento's tables, or make ${role} a member of it`;
  }
  const statement = exists
    ? `GRANT USAGE, CREATE ON SCHEMA ${schema} TO ${role}`
    : `CREATE SCHEMA ${schema} AUTHORIZATION ${role}`;
  return `have the database's owner run: ${statement}`;
}

async function checkServer(runner: QueryRunner): Promise<void> {
  const [{ major, encoding }] = await runner.manager.query<[{ major: number; encoding: string }]>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major,
            current_setting('server_encoding') AS encoding`,
  );
  if (major < OLDEST_POSTGRES) {
    throw new Error(`it is Postgres ${major}, and ${OLDEST_POSTGRES} or later is needed`);
  }
  if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, and UTF8 is needed`);
}

/** In one transaction under a lock, so that replicas which start together migrate once. */
async function migrate(dataSource: DataSource, runner: QueryRunner): Promise<void> {
  await runner.manager.transaction(async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1)', [ADVISORY_LOCKS.migrations]);
    const executor = new MigrationExecutor(dataSource, runner);
    // By time and not by name, as a release's migrations are later folded into its first.
    const known = dataSource.migrations.map(({ constructor }) =>
      Number(constructor.name.slice(-13)),
    );
    const executed = await executor.getExecutedMigrations();
    if (executed.some(({ timestamp }) => timestamp > Math.max(...known))) {
      throw new Error('a newer Pentimento has written to it, so upgrade this one');
    }
    await executor.executePendingMigrations();
  });
}
