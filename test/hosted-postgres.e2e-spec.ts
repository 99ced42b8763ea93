import { rm } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { connect } from '../src/platform/database/connect.js';
import { negotiate } from '../src/platform/database/server/negotiate.js';
import { OPENSSL, PGBOUNCER, startHostedPostgres, startPooler } from './hosted-postgres.fixture.js';
import { query, scratchFolder } from './support/library.js';
import { png } from './support/pictures.js';
import { describeWith, INITDB } from './support/servers.js';
import { restClient, startService } from './support/service.js';

describeWith({ initdb: INITDB, openssl: OPENSSL })('a hosted Postgres', () => {
  let server;
  beforeAll(async () => (server = await startHostedPostgres()));
  afterAll(() => server.remove());

  const open = (url) => connect({ type: 'postgres', driver: pg, url, installExtensions: false });
  const urlOf = (parameters, options) =>
    server.urlOf(parameters.replace(/[\w-]+\.(crt|key)/g, server.file), options);

  async function isEncrypted(url) {
    const dataSource = await open(url);
    const rows = await dataSource.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()');
    await dataSource.destroy();
    return rows[0].ssl;
  }

  /** Records, finds, compares and deletes, in several namespaces at a time. */
  async function use(DATABASE_URL) {
    const dataDir = await scratchFolder();
    const service = await startService({
      library: { env: { DATABASE_URL, PENTIMENTO_DATA_DIR: dataDir } },
    });
    try {
      const statuses = await Promise.all(
        ['default', 'b', 'c', 'd', 'e', 'f'].map(async (name) => {
          const api = restClient(service.url, undefined, { 'pentimento-namespace': name });
          await api.record('s', { prompt: 'a heron', image: await png(name) }, 'a crane');
          const pair = { iterationIndex1: 0, iterationIndex2: 1 };
          return [
            await api.get('/sessions/s/resolve', { reference: 'heron' }),
            await api.get('/sessions/s/compare', pair),
            await api.delete('/sessions/s?permanent=true'),
          ].map(({ body }) => body.error ?? body.status);
        }),
      );
      expect(statuses.flat()).toEqual(Array(18).fill('success'));
    } finally {
      await service.stop();
      await rm(dataDir, { recursive: true });
    }
  }

  describe('with TLS from a private authority', () => {
    beforeAll(() =>
      query(
        server.url,
        `CREATE ROLE owners ROLE app, trusted, cleartext, certified, plain;
         CREATE TABLE migrations (id serial, timestamp bigint, name text);
         ALTER TABLE migrations OWNER TO owners`,
      ),
    );

    it.each([
      [''],
      ['sslmode=allow'],
      ['sslmode=prefer'],
      ['sslmode=require'],
      ['sslmode=no-verify'],
      ['sslmode=require&uselibpqcompat=true&pgbouncer=true&connection_limit=1'],
      ['sslmode=require&channel_binding=require'],
      ['sslmode=require&channel_binding=prefer', { role: 'cleartext' }],
      ['sslmode=require&sslrootcert=ca.crt', { host: 'localhost' }],
      ['sslmode=verify-ca&sslrootcert=ca.crt', { host: 'localhost' }],
      ['sslmode=verify-full&sslrootcert=ca.crt'],
      ['sslmode=require&sslcert=certified.crt&sslkey=certified.key', { role: 'certified' }],
    ])('encrypts with ?%s', async (...[parameters, options]) => {
      expect(await isEncrypted(urlOf(parameters, options))).toBe(true);
    });

    it.each(['', 'sslmode=prefer', 'sslmode=disable'])(
      'uses plain text with ?%s where TLS is not let in',
      async (parameters) => {
        expect(await isEncrypted(urlOf(parameters, { role: 'plain' }))).toBe(false);
      },
    );

    it('takes a bare % in the password', async () => {
      const url = urlOf('sslmode=require', { role: 'trusted' }).replace(/:[^:]*@/, ':100%@');
      expect(await isEncrypted(url)).toBe(true);
    });

    it.each([
      ['sslmode=disable', {}, 'no encryption'],
      ['sslmode=require', { role: 'plain' }, 'rejects connection'],
      ['sslmode=verify-full', {}, 'set sslrootcert'],
      ['sslmode=verify-ca', {}, 'set sslrootcert'],
      ['ssl=true', {}, 'set sslrootcert'],
      ['sslmode=verify-full&sslrootcert=system', {}, 'set sslrootcert'],
      ['sslmode=require&sslrootcert=other-ca.crt', {}, 'set sslrootcert'],
      ['sslmode=verify-full&sslrootcert=ca.crt', { host: 'localhost' }, 'another host name'],
      ['sslmode=verify-full&sslrootcert=absent.crt', {}, 'absent.crt, cannot be read (ENOENT)'],
      ['sslmode=required', {}, 'sslmode must be one of'],
      ['channel_binding=yes', {}, 'channel_binding must be one of'],
      ['sslmode=require&channel_binding=require', { role: 'trusted' }, 'SCRAM'],
      ['sslmode=require&channel_binding=require', { role: 'cleartext' }, 'SCRAM'],
      ['channel_binding=require', { role: 'plain' }, 'SCRAM'],
    ])('refuses ?%s %j, and says why', async (parameters, options, reason) => {
      const { message } = await open(urlOf(parameters, options)).then(undefined, (error) => error);
      expect(message).toContain(reason);
      expect(message).not.toMatch(/p(@|%40)ss/);
    });
  });

  describe('with a role that may not create in public', () => {
    async function newDatabase(database, sql = '') {
      await query(server.url, `CREATE DATABASE ${database}`);
      const asOwner = (text) => query(new URL(`/${database}`, server.url).href, text);
      await asOwner(sql);
      return { asOwner, url: urlOf('sslmode=require&channel_binding=require', { database }) };
    }

    it.each([
      ['usual', ''],
      ['closed', 'REVOKE ALL ON SCHEMA public FROM PUBLIC'],
    ])('names the grant that a %s database needs', async (name, sql) => {
      const { url, asOwner } = await newDatabase(name, sql);
      const { message } = await open(url).then(undefined, (error) => error);
      await asOwner(/GRANT .* TO app/.exec(message)[0]);
      expect(await isEncrypted(url)).toBe(true);
    });

    it.each([
      ['missing', '', 'CREATE SCHEMA art AUTHORIZATION app'],
      ['barred', 'CREATE SCHEMA art', 'GRANT USAGE, CREATE ON SCHEMA art TO app'],
    ])('names the remedy for a %s schema on the search path', async (name, sql, remedy) => {
      const { url, asOwner } = await newDatabase(name, sql);
      const withPath = `${url}&options=-c%20search_path%3Dart`;
      await expect(open(withPath)).rejects.toThrow(remedy);
      await asOwner(remedy);
      expect(await isEncrypted(withPath)).toBe(true);
    });

    it('works in a schema of its own', async () => {
      const { url, asOwner } = await newDatabase('own', 'CREATE SCHEMA AUTHORIZATION app');
      await use(url);
      expect(await asOwner("SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
    });
  });

  describeWith({ pgbouncer: PGBOUNCER })('behind a pooler in transaction mode', () => {
    let pooler;
    beforeAll(async () => (pooler = await startPooler(server.port)));
    afterAll(() => pooler.remove());

    it('works with no setting', async () => {
      await query(server.url, 'CREATE DATABASE pooled');
      await use(pooler.urlOf('pooled'));
    });

    it('gives up named statements only there', async () => {
      expect(await negotiate(pooler.urlOf('postgres'))).toMatchObject({ isBehindPooler: true });
      expect(await negotiate(server.url)).toMatchObject({ isBehindPooler: false });
    });

    it('says so when TLS is required and there is none', async () => {
      const url = `${pooler.urlOf('postgres')}?sslmode=require`;
      await expect(open(url)).rejects.toThrow('the server has no TLS');
    });
  });
});
