import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { parseSettings } from './parse-settings.js';

const BUCKET = { PENTIMENTO_S3_BUCKET: 'art', AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 's' };
const credentials = (fields) => ({ s3: { credentials: fields } });

/** A setting, a good value, what that sets, and bad values. */
const CASES = [
  ['HOST', '::1', { host: '::1' }, ['a b', 'http://x']],
  ['PORT', ' 0 ', { port: 0 }, ['65536', '-1', '80.5']],
  ['DATABASE_URL', 'postgres://me@/art', { demo: false }, ['mysql://db/art', 'art']],
  ['PENTIMENTO_DATA_DIR', 'art', { dataDir: resolve('art') }, []],
  ['PENTIMENTO_DEMO', 'FALSE', { demo: false }, ['maybe']],
  ['PENTIMENTO_API_KEY', 'k3y', { apiKey: 'k3y' }, ['two words', 'clé']],
  ['PENTIMENTO_AUTH', 'None', { authDisabled: true }, ['false']],
  ['PENTIMENTO_RATE_LIMIT', '0', { requestsPerMinute: 0 }, ['-1', '10/s']],
  ['PENTIMENTO_FAILED_AUTH_LIMIT', '5', { failuresPerMinute: 5 }, ['1.5']],
  [
    'PENTIMENTO_TRUSTED_PROXIES',
    '::1, 10.0.0.0/8',
    { trustedProxies: ['::1', '10.0.0.0/8'] },
    ['true', '10.0.0.0/33', '0.0.0.0/0'],
  ],
  ['PENTIMENTO_LOG_LEVEL', 'WARN', { logLevel: 'warn' }, ['loud']],
  [
    'PENTIMENTO_PUBLIC_URL',
    'https://a.example/',
    { publicUrl: 'https://a.example' },
    ['a.example'],
  ],
  ['PENTIMENTO_URL', 'http://a:81/b', { serviceUrl: 'http://a:81/b' }, ['http://me:pw@a']],
  ['PENTIMENTO_NAMESPACE', 'user-1', { namespace: 'user-1' }, ['a b']],
  ['PENTIMENTO_CORS_ORIGINS', 'https://a.example/', { corsOrigins: ['https://a.example'] }, ['*']],
  ['PENTIMENTO_IMPORT_ROOTS', '/a, /b', { importRoots: ['/a', '/b'] }, ['/a,b']],
  [
    'PENTIMENTO_FETCH_HOSTS',
    '*.A.example,b:81',
    { fetchHosts: ['*.a.example', 'b:81'] },
    ['http://a'],
  ],
  ['PENTIMENTO_S3_BUCKET', 'work', { s3: { bucket: 'work' } }, ['s3://art']],
  ['PENTIMENTO_S3_ENDPOINT', 'http://s3:1', { s3: { endpoint: 'http://s3:1' } }, ['s3:1']],
  ['AWS_REGION', 'eu-west-1', { s3: { region: 'eu-west-1' } }, ['eu west']],
  ['AWS_ACCESS_KEY_ID', 'a', credentials({ accessKeyId: 'a' }), ['a b']],
  ['AWS_SECRET_ACCESS_KEY', 'a', credentials({ secretAccessKey: 'a' }), ['a b']],
  ['AWS_SESSION_TOKEN', 'a', credentials({ sessionToken: 'a' }), ['a b']],
];

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

describe.each(CASES)('%s', (name, good, expected, bad) => {
  it('is read, and is named when it is bad', () => {
    expect(parseSettings({ ...BUCKET, [name]: good })).toMatchObject(expected);
    for (const text of bad) {
      expect(() => parseSettings({ ...BUCKET, [name]: text })).toThrow(`${name} must be`);
    }
  });

  it('is documented', () => {
    expect(read('.env.example')).toContain(`#${name}=`);
    expect(read('docs/configuration.md')).toContain(`| \`${name}\``);
  });
});

it('takes a blank setting as one that is not set', () => {
  const blank = Object.fromEntries(CASES.map(([name]) => [name, ' ']));
  expect(parseSettings(blank)).toEqual(parseSettings({}));
  expect(parseSettings({})).toMatchObject({ host: '127.0.0.1', port: 3000, demo: true });
});

it('refuses an endpoint with no bucket', () => {
  expect(() => parseSettings({ PENTIMENTO_S3_ENDPOINT: 'http://s3' })).toThrow('needs');
});
