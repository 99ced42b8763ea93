import { once } from 'node:events';
import { get } from 'node:http';
import { expect, it } from '@jest/globals';
import Fastify from 'fastify';
import { Base64 } from './base64.js';
import { sendComparison } from './send-comparison.js';

it('ends, and frees the originals, when the caller leaves midway', async () => {
  const sendings = [];
  const app = Fastify().get('/', (_request, reply) => {
    const bytes = Buffer.alloc(20_000_000);
    const [iteration1, iteration2] = [new Base64(bytes), Base64.EMPTY].map((image) => ({
      index: 0,
      image,
    }));
    const sending = sendComparison(reply, { iteration1, iteration2, differences: {} });
    sendings.push(sending.then(() => bytes.length));
  });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  try {
    for (let turn = 0; turn < 10; turn++) {
      const [response] = await once(get(url), 'response');
      response.destroy();
    }
    expect(await Promise.all(sendings)).toEqual(Array(10).fill(0));
  } finally {
    await app.close();
  }
});
