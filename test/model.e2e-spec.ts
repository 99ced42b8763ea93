import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { similarity } from '../src/resolution/meaning/similarity.js';
import { newEmbedder } from './support/model.js';

const WEIGHTS = 'onnx/model_quantized.onnx';
const scratch = mkdtempSync(join(tmpdir(), 'pentimento-model-'));
let real, realFolder, hub, sendWeights;
const requests = [];

beforeAll(async () => {
  real = await newEmbedder();
  realFolder = (await real.install()).folder;
  hub = createServer(({ url }, response) => {
    requests.push(url);
    if (url.startsWith('/api/')) return response.end(JSON.stringify([{ path: WEIGHTS }]));
    const file = url.split('/').slice(5).join('/');
    const bytes = readFileSync(join(realFolder, file));
    return file === WEIGHTS && sendWeights ? sendWeights(response, bytes) : response.end(bytes);
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
});

afterAll(() => {
  hub.close();
  rmSync(scratch, { recursive: true });
});

function fromMockHub(env = {}) {
  const HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
  return newEmbedder({ PENTIMENTO_CACHE_DIR: scratch, HF_ENDPOINT, ...env });
}

it('puts texts of like meaning near each other, whatever else is embedded with them', async () => {
  const [ship, boat, cake] = await real.embed(['ship', 'a sailboat', 'cake '.repeat(9000)]);
  expect(similarity(ship, ship)).toBeCloseTo(1);
  expect(similarity(ship, boat)).toBeGreaterThan(similarity(ship, cake) + 0.3);
  expect(await real.embed(['a sailboat'])).toEqual([boat]);
});

it('names the cause of a bad download, and mends it and a damaged cache later', async () => {
  const embedder = await fromMockHub();
  const faults = {
    'HTTP 503': (response) => response.writeHead(503).end(),
    'expected SHA-256': (response, bytes) => response.end(bytes.subarray(1)),
    'the connection broke off': (response) => response.write('part', () => response.destroy()),
  };
  for (const [cause, fault] of Object.entries(faults)) {
    sendWeights = fault;
    const failed = { state: 'failed', problem: expect.stringContaining(cause) };
    expect(await embedder.install()).toEqual(failed);
    expect(await embedder.embed(['ship'])).toBeUndefined();
  }

  sendWeights = undefined;
  const { folder } = await embedder.install();
  writeFileSync(join(folder, WEIGHTS), 'damaged');
  requests.length = 0;
  expect(await (await fromMockHub()).embed(['ship'])).toHaveLength(1);
  expect(requests).toEqual([expect.stringContaining(WEIGHTS)]);
});

it('takes another name, which it fetches once, a folder, or none', async () => {
  const stateWith = async (PENTIMENTO_MODEL) => (await fromMockHub({ PENTIMENTO_MODEL })).install();
  expect(await stateWith('other/model')).toMatchObject({ state: 'ready' });
  requests.length = 0;
  expect(await stateWith('other/model')).toMatchObject({ state: 'ready' });
  expect(await stateWith(realFolder)).toEqual({ state: 'ready', folder: realFolder });
  expect((await stateWith(scratch)).problem).toContain(`has no ${WEIGHTS}`);
  expect(await stateWith('none')).toMatchObject({ state: 'off' });
  expect(requests).toEqual([]);
});
