import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { eventually } from './support/command.js';
import { overHttp } from './support/mcp.js';
import { aLibrary, aService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { bearer, send } from './support/raw-http.js';
import { restClient, startService } from './support/service.js';

const KEY = 'k'.repeat(40);
const SITE = 'https://app.example.com';
const AS_AN_IMG = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' };

const [heron, walrus] = await Promise.all([png('heron'), png('walrus')]);

async function refusalOf(link) {
  const { status, body } = await send(link, { headers: AS_AN_IMG });
  return `${status} ${body?.error}`;
}
const bytesAt = async (link) => Buffer.from(await (await fetch(link)).arrayBuffer());
const signed = async (client, path, signFor = 600) => (await client.get(path, { signFor })).data;

describe('a service with a key', () => {
  let service, user, key;
  beforeAll(async () => {
    const env = { PENTIMENTO_API_KEY: KEY, PENTIMENTO_CORS_ORIGINS: `http://other.test, ${SITE}/` };
    service = await startService({ env: { ...env, PENTIMENTO_DEMO: 'false' } });
    key = (await service.post('/keys', { namespace: 'user' })).data;
    user = restClient(service.url, key.key);
    await service.record('s', { image: walrus });
    const inputs = [{ role: 'reference', image: walrus.toString('base64') }];
    await user.record('s', { image: heron, prompt: 'a heron', inputs }, { image: walrus });
  });
  afterAll(() => service?.stop());

  it('signs every imageUrl of a reply, for any site and any size', async () => {
    const { imageUrl, inputs } = await signed(user, '/sessions/s/iterations/0');
    expect(await bytesAt(imageUrl)).toEqual(heron);
    expect(await bytesAt(inputs[0].imageUrl)).toEqual(walrus);
    expect((await sharp(await bytesAt(`${imageUrl}&maxSize=16`)).metadata()).width).toBe(16);
    const { status, headers } = await send(imageUrl, { headers: { origin: 'https://any.test' } });
    expect([status, headers['access-control-allow-origin']]).toEqual([200, '*']);

    const mcp = await overHttp(service.url, { apiKey: key.key, query: '?signFor=60' });
    const replies = [
      await user.get('/search', { q: 'heron', signFor: 60 }),
      await user.get('/sessions/s/iterations', { signFor: 60 }),
      await user.get('/sessions/s/compare', {
        iterationIndex1: 0,
        iterationIndex2: 1,
        signFor: 60,
      }),
      await user.post('/sessions/t/iterations?signFor=60', { image: heron.toString('base64') }),
      await mcp.call('preview-iteration', { sessionId: 's', iterationIndex: 0 }),
    ];
    const saved = await mcp.call('save-iteration', { sessionId: 's', iterationIndex: 0 });
    expect(await bytesAt(saved.data.url)).toEqual(heron);
    await mcp.close();
    for (const { data } of replies) {
      const links = JSON.stringify(data).match(/(?<="imageUrl":")[^"]+/g);
      for (const link of links) expect((await fetch(link)).status).toBe(200);
    }
  });

  it('signs nothing unasked, and for no longer than 7 days', async () => {
    const { imageUrl } = (await user.get('/sessions/s/iterations/0')).data;
    expect((await fetch(imageUrl)).status).toBe(401);
    const ask = async (signFor) => (await user.get('/sessions/s/iterations/0', { signFor })).status;
    const statuses = await Promise.all([604_800, 604_801, 0, 'soon', ''].map(ask));
    expect(statuses).toEqual([200, 400, 400, 400, 400]);
  });

  it('refuses a link in which anything was changed', async () => {
    const { imageUrl } = await signed(user, '/sessions/s/iterations/0');
    const changed = [
      imageUrl.replace('/0/', '/1/'),
      imageUrl.replace('/s/', '/t/'),
      imageUrl.replace('=user', '=default'),
      imageUrl.replace(key.id, 'local'),
      imageUrl.replace(/\d{13}/, '9$&'),
      imageUrl.slice(0, -1),
      imageUrl.replace(/=.*/, '='),
      `${imageUrl}&input=0`,
    ];
    for (const link of changed) expect(await refusalOf(link)).toMatch(/^403 This link was changed/);
    const elsewhere = imageUrl.replace('/image', '');
    expect((await fetch(elsewhere)).status).toBe(401);
  });

  it('refuses a link that has expired, lost its key or lost its picture', async () => {
    const brief = await signed(user, '/sessions/s/iterations/0', 1);
    const other = (await service.post('/keys', { namespace: 'user', readOnly: true })).data;
    const revoked = await signed(restClient(service.url, other.key), '/sessions/s/iterations/0');
    await user.record('gone', { image: heron });
    const erased = await signed(user, '/sessions/gone/iterations/0');

    await service.delete(`/keys/${other.id}`);
    expect(await refusalOf(revoked.imageUrl)).toMatch(/^403 .* revoked/);
    await service.post('/keys/prune');
    expect(await refusalOf(revoked.imageUrl)).toMatch(/^403 .* revoked/);

    await user.delete('/sessions/gone/iterations/0');
    expect(await refusalOf(erased.imageUrl)).toMatch(/^404 .* no longer there/);
    await user.delete('/sessions/gone');
    await user.record('gone', { image: walrus });
    expect(await refusalOf(erased.imageUrl)).toMatch(/^404 .* no longer there/);

    await eventually(async () => /^403 .* expired/.test(await refusalOf(brief.imageUrl)), 10_000);
  });

  it('gives a dragged picture to the page that it is dropped on', async () => {
    const get = (path, headers) => send(`${service.url}/drag/${path}`, { headers });
    expect((await get('s/0')).status).toBe(401);
    const token = (await get('s/0', bearer(key.key))).body.data;
    expect(await bytesAt(`${service.url}/drag/s/0/${token}/a.png`)).toEqual(heron);
    const dropped = await get(`s/0/${token}/a.png`, { origin: 'http://localhost:8188' });
    expect(dropped.headers['access-control-allow-origin']).toBe('*');
    expect((await get(`s/1/${token}/a.png`)).status).toBe(403);
  });

  it("lets only a listed site's pages call it, and only with a key", async () => {
    const call = async (origin, headers, method = 'GET') => {
      const options = { method, headers: { origin, ...headers } };
      const reply = await send(`${service.url}/api/v1/sessions`, options);
      return [reply.status, reply.headers['access-control-allow-origin']];
    };
    const preflight = { 'access-control-request-method': 'PATCH' };
    expect(await call(SITE, preflight, 'OPTIONS')).toEqual([204, SITE]);
    expect(await call(SITE, bearer(key.key))).toEqual([200, SITE]);
    expect(await call(SITE)).toEqual([401, SITE]);
    for (const origin of [`${SITE}.evil.test`, 'http://app.example.com', 'null']) {
      expect(await call(origin, preflight, 'OPTIONS')).toEqual([403, undefined]);
      expect(await call(origin, bearer(key.key))).toEqual([403, undefined]);
    }
    const headers = { origin: SITE, ...bearer(key.key) };
    const archive = await send(`${service.url}/api/v1/archive`, { headers });
    expect(archive.headers['access-control-allow-origin']).toBe(SITE);
  });
});

it('keeps links over a restart, but not over a new key, and opens no keyless library to a site', async () => {
  const library = await aLibrary({ demo: false });
  const start = async (key, env) =>
    aService({ library, env: { PENTIMENTO_API_KEY: key, PENTIMENTO_CORS_ORIGINS: SITE, ...env } });
  const linkOf = async (service) =>
    (await signed(service, '/sessions/s/iterations/0')).imageUrl.replace(service.url, '');

  const open = await start('', { PENTIMENTO_AUTH: 'none' });
  await open.record('s', { image: heron });
  for (const method of ['GET', 'OPTIONS']) {
    const headers = { origin: SITE, 'access-control-request-method': 'GET', ...bearer(KEY) };
    const reply = await send(`${open.url}/api/v1/sessions`, { method, headers });
    expect([reply.status, reply.headers['access-control-allow-origin']]).toEqual([403, undefined]);
  }
  const keyless = await linkOf(open);
  expect(await bytesAt(open.url + keyless)).toEqual(heron);
  await open.stop();

  const locked = await start(KEY);
  expect(await refusalOf(locked.url + keyless)).toMatch(/^403 .* revoked/);
  const stored = restClient(locked.url, (await locked.post('/keys', {})).data.key);
  const [ofOwnKey, ofStoredKey] = [
    await linkOf(locked),
    await linkOf({ ...stored, url: locked.url }),
  ];
  await locked.stop();

  const rekeyed = await start(`new-${KEY}`);
  expect(await bytesAt(rekeyed.url + ofStoredKey)).toEqual(heron);
  expect(await refusalOf(rekeyed.url + ofOwnKey)).toMatch(/^403 .* key was replaced/);
});
