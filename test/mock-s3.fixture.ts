import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** An S3 store in memory that never answers `Expect: 100-continue`, and can sit on deletes. */
export async function startMockS3() {
  const objects = new Map();
  const store = { objects, requests: [], delayedDeletes: [], deletes: 'at once' };

  async function answer(request, response) {
    const key = new URL(request.url, 'http://store').pathname.replace(/^\/images\/?/, '');
    const { method } = request;
    const body = await buffer(request);
    store.requests.push({ method, key });
    if (method === 'PUT') objects.set(key, body);
    else if (method === 'DELETE' && store.deletes === 'at once') objects.delete(key);
    else if (method === 'DELETE') {
      store.delayedDeletes.push(() => objects.delete(key));
      // A gateway that gives up while the store behind it carries on.
      if (store.deletes === 'after a 504') response.writeHead(504).end();
      return;
    } else if (key === '') {
      const contents = [...objects.keys()].map((name) => `<Contents><Key>${name}</Key></Contents>`);
      response.write(`<ListBucketResult>${contents.join('')}</ListBucketResult>`);
    } else if (objects.has(key)) {
      const bytes = objects.get(key);
      const etag = `"${createHash('md5').update(bytes).digest('hex')}"`;
      response.writeHead(200, { etag, 'content-length': bytes.length }).write(bytes);
    } else response.writeHead(404).write('<Error><Code>NoSuchKey</Code></Error>');
    response.end();
  }

  const listener = (request, response) => answer(request, response).catch(() => response.destroy());
  const server = createServer(listener).on('checkContinue', listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(store, {
    env: {
      PENTIMENTO_S3_BUCKET: 'images',
      PENTIMENTO_S3_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
      AWS_ACCESS_KEY_ID: 'test-key',
      AWS_SECRET_ACCESS_KEY: 'test-secret',
      AWS_REGION: 'us-east-1',
      AWS_EC2_METADATA_DISABLED: 'true',
      PENTIMENTO_DEMO: 'false',
    },
    keysOf: (hash) => [...objects.keys()].filter((key) => key.includes(hash)),
    applyDelayedDeletes: () => store.delayedDeletes.splice(0).map((apply) => apply()),
    close: () => server.close().closeAllConnections(),
  });
}
