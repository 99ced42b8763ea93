import { once } from 'node:events';
import { Agent, get, request } from 'node:http';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { range, timed } from './figures.js';

const agent = new Agent({ keepAlive: true });
/** A reference that names nothing has been answered too. */
export const MISS = /NO_MATCH|INVALID_KEYWORD|INDEX_OUT_OF_BOUNDS/;

/** One call over a kept connection, with less of the client's own time in it than `fetch` has. */
export function call(url, json) {
  const post = json && { method: 'POST', headers: { 'content-type': 'application/json' } };
  return new Promise((resolve, reject) => {
    request(url, { agent, ...post }, (response) => {
      const chunks = [];
      response.on('data', (bytes) => chunks.push(bytes));
      response.on('end', () => {
        if (response.statusCode < 300 || MISS.test(String(Buffer.concat(chunks)))) resolve();
        else reject(new Error(`${url} answered ${Buffer.concat(chunks)}`));
      });
    })
      .on('error', reject)
      .end(json && JSON.stringify(json));
  });
}

/** Requests a second over these paths in turn, after a warm-up. */
export async function rateOf(url, paths, connections) {
  let turn = 0;
  const load = (extent) =>
    autocannon({
      url,
      connections,
      ...extent,
      requests: [{ setupRequest: (next) => ({ ...next, path: paths[turn++ % paths.length] }) }],
    });
  // By count, as it is calls and not seconds that get code optimised.
  await load({ amount: 8000 });
  const { requests, duration, non2xx, errors } = await load({ duration: 3 });
  if (non2xx + errors > 0) throw new Error(`${non2xx + errors} requests to ${paths[0]} failed.`);
  return requests.total / duration;
}

/** The same for replies of megabytes, which autocannon spends longer decoding than a server sending. */
export async function downloadRateOf(url, paths, connections) {
  let turn = 0;
  const download = async () => {
    const [response] = await once(get(url + paths[turn++ % paths.length], { agent }), 'response');
    if (response.statusCode !== 200) throw new Error(`A request to ${paths[0]} failed.`);
    await finished(response.resume());
  };
  const load = async (seconds) => {
    const [before, deadline] = [turn, Date.now() + 1000 * seconds];
    const caller = async () => {
      while (Date.now() < deadline) await download();
    };
    const ms = await timed(() => Promise.all(range(connections).map(caller)));
    return (1000 * (turn - before)) / ms;
  };
  await load(1);
  return load(2);
}

/** The slowest answer of each path, asked every 50 ms for as long as `work` runs. */
export async function slowestDuring(urls, work) {
  let isWorking = true;
  const watches = urls.map(async (url) => {
    let slowest = 0;
    for (; isWorking; await sleep(50)) slowest = Math.max(slowest, await timed(() => call(url)));
    return slowest;
  });
  await work().finally(() => (isWorking = false));
  return Promise.all(watches);
}
