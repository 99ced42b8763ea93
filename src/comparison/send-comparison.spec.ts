import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import Fastify from 'fastify';
import { Base64, sendComparison } from './send-comparison.js';

const data = {
  iteration1: { prompt: 'a "café" 猫', image: new Base64(randomBytes(5_000_000)) },
  iteration2: { prompt: '', image: Base64.EMPTY },
  differences: { summary: '1 → 2' },
};
const sendings = [];
const app = Fastify().get('/', (_request, reply) => {
  sendings.push(sendComparison(reply, data));
});
let url;
beforeAll(async () => {
  url = await app.listen({ host: '127.0.0.1', port: 0 });
});
afterAll(() => app.close());

it('streams the same text as JSON.stringify would write', async () => {
  const text = await (await fetch(url)).text();
  expect(text === JSON.stringify({ status: 'success', data })).toBe(true);
});

it('ends when the caller leaves midway', async () => {
  for (let turn = 0; turn < 10; turn++) {
    const [response] = await once(get(url), 'response');
    response.destroy();
  }
  await expect(Promise.all(sendings)).resolves.toBeDefined();
});
