import { expect, it } from '@jest/globals';
import { importBuilt } from './support/built.js';

const { parseSettings } = await importBuilt('platform/config/parse-settings.js');
const { OriginPolicy } = await importBuilt('platform/auth/origin-policy.js');

const NETWORK = { HOST: '0.0.0.0' };
const PROXIED = { PENTIMENTO_PUBLIC_URL: 'https://art.example' };
const host = '127.0.0.1:3000';

async function allows(env, headers, needsKey = false) {
  const policy = new OriginPolicy(parseSettings(env));
  try {
    await policy.checkOrigin(headers);
    policy.checkHost(headers, needsKey);
    return true;
  } catch (error) {
    expect(error.code).toBe('FORBIDDEN');
    return false;
  }
}

it.each([
  [{}, { host }, true],
  [{}, { host: 'LOCALHOST:3000' }, true],
  [{}, { host: '[::1]:3000' }, true],
  [{}, {}, false],
  [{}, { host: 'rebound.example' }, false],
  [{}, { host: '127.0.0.1.rebound.example' }, false],
  [{}, { host, origin: `http://${host}` }, true],
  [{}, { host, origin: 'http://127.0.0.1:8188' }, false],
  [{}, { host, origin: 'null' }, false],
  [{}, { host, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' }, false],
  [{}, { host, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, true],
  [PROXIED, { host: 'art.example' }, true],
  [PROXIED, { host, origin: 'https://art.example' }, true],
  [NETWORK, { host: '192.0.2.7:3000' }, true],
  [NETWORK, { host: 'pentimento:3000' }, true],
  [NETWORK, { host: 'rebound.example' }, false],
])('with %j, %j is allowed: %s', async (env, headers, expected) => {
  expect(await allows(env, headers)).toBe(expected);
});

it('answers to any name on a network once a key is needed', async () => {
  expect(await allows(NETWORK, { host: 'art.example' }, true)).toBe(true);
});
