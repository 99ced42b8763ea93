import { expect, it } from '@jest/globals';
import { createHmac } from 'node:crypto';
import { aService } from './support/per-test.js';
import { png, sha256 } from './support/pictures.js';
import { bearer, send } from './support/raw-http.js';

const KEY = 'k'.repeat(40);

it('gives one picture to another site with no key, until the link expires or it is erased', async () => {
  const service = await aService({ env: { PENTIMENTO_API_KEY: KEY, PENTIMENTO_DEMO: 'false' } });
  const image = await png('heron');
  await service.record('s', { image }, { image: await png('walrus') });
  const get = (path, headers) => send(`${service.url}/drag/${path}`, { headers });
  const open = async (path) => {
    const { status, headers } = await get(`${path}/a.png`, { origin: 'http://localhost:8188' });
    return [status, headers['access-control-allow-origin']];
  };
  const [{ id }] = await service.query('SELECT id FROM library');
  const signedUntil = (expiry) =>
    `${expiry}-${createHmac('sha256', id)
      .update(`${expiry} ${sha256(image)}`)
      .digest('hex')}`;

  expect((await get('s/0')).status).toBe(401);
  const token = (await get('s/0', bearer(KEY))).body.data;
  expect(token).toBe(signedUntil(parseInt(token)));
  expect(await open(`s/0/${token}`)).toEqual([200, '*']);
  for (const path of [`s/1/${token}`, `no/0/${token}`, `s/0/9${token}`, `s/0/${signedUntil(1)}`]) {
    expect(await open(path)).toEqual([404, undefined]);
  }
  await service.delete('/sessions/s/iterations/0');
  expect(await open(`s/0/${token}`)).toEqual([404, undefined]);
});
