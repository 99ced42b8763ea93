import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { generated } from '../import.fixture.js';
import { png, sha256 } from './pictures.js';

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

class CutOff extends Error {}

/** The reply's data. A call that got no answer may or may not have taken effect. */
export async function answer(call) {
  const { body } = await call.catch(() => Promise.reject(new CutOff()));
  assert.equal(body.status, 'success', body.error);
  return body.data;
}

/** Whether the undo took effect. Another client may have emptied the trash first. */
export async function undone(service, id) {
  const { body } = await service
    .post(`/activity/${id}/undo`)
    .catch(() => Promise.reject(new CutOff()));
  if (body.status === 'error') assert.match(body.error, /for good/);
  return body.status === 'success';
}

/** The reply's data, with the id of its action. */
export async function acted(call) {
  return { ...(await answer(call)), actionId: (await call).headers.get('pentimento-action') };
}

/** Repeats `step` until the service stops answering, or `signal` is aborted. */
export async function repeat(step, signal = undefined) {
  try {
    while (!signal?.aborted) await step();
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
  }
}

/** Every item of a paged route. */
export async function allItems(service, path, query = {}) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const page = await answer(
      service.get(path, { ...query, limit: 200, ...(cursor && { cursor }) }),
    );
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}

/** Asserts that a search of a session, or of all with `{}`, finds these of its iterations and no others. */
export async function checkSearch(service, sessionId, q, expected, scope = { sessionId }) {
  const indices = (items) => items.map(({ index }) => index).sort((a, b) => a - b);
  const found = await allItems(service, '/search', { ...scope, q });
  const own = found.filter((item) => item.sessionId === sessionId);
  assert.deepEqual(indices(own), indices(expected), `the index of ${sessionId} is wrong on ${q}`);
}

/** Writes to a service from several clients at once, and remembers what was acknowledged. */
export class Ledger {
  counts = {
    recorded: 0,
    imported: 0,
    erased: 0,
    deleted: 0,
    attached: 0,
    rated: 0,
    undone: 0,
    emptied: 0,
    retried: 0,
  };

  /** By session: `state` is `there`, `unsure` or `gone`, and so is each iteration's. */
  #sessions = new Map();
  #unanswered = new Set();
  #made = 0;
  #progress = new EventEmitter();

  constructor(name, random) {
    this.name = name;
    this.random = random;
  }

  /** Runs until the service stops answering, or `signal` is aborted. */
  async load(service, signal = undefined) {
    const { name } = this;
    const clients = [
      () => this.#record(service, `${name}-shared`),
      () => this.#record(service, `${name}-shared`),
      () => this.#import(service, `${name}-imports`),
      () => this.#recordAndErase(service, `${name}-shared`),
      () => this.#recordAndDelete(service, `${name}-brief-${this.#made++}`),
      () => this.#eraseAndUndo(service, `${name}-undos`),
      () => this.#attachAndRate(service, `${name}-attached`),
    ];
    await Promise.all(
      clients.map((step) => repeat(() => step().then(() => this.#progress.emit('step')), signal)),
    );
  }

  /** Resolves after the first step of any client at which `isEnough` holds for the counts. */
  async until(isEnough) {
    while (!isEnough(this.counts)) await once(this.#progress, 'step');
  }

  /** Retries the unanswered recordings, then asserts that the service holds all it acknowledged. */
  async check(service) {
    for (const send of [...this.#unanswered]) {
      await send(service);
      this.counts.retried++;
    }
    const checks = [...this.#sessions].map(async ([id, expected]) => {
      const { status, data } = await service.get(`/sessions/${id}`);
      if (expected.state !== 'unsure') {
        assert.equal(status, expected.state === 'there' ? 200 : 404, `session ${id}`);
      }
      if (status !== 404) await checkIterations(service, data, expected.iterations);
    });
    await Promise.all(checks);
  }

  /**
   * Half are shared, so that recording and deleting meet on one image. The shared one keeps
   * changing, as an image that a lasting iteration holds can no longer be lost to that race.
   */
  #picture() {
    const which = this.random() < 0.5 ? `shared ${this.counts.deleted}` : this.#made++;
    return png(`${this.name} ${which}`, 96, 96);
  }

  #acknowledge(id, index, iteration) {
    if (!this.#sessions.has(id)) this.#sessions.set(id, { state: 'there', iterations: new Map() });
    const { iterations } = this.#sessions.get(id);
    assert.ok(!iterations.has(index), `${id} gave out index ${index} twice`);
    return iterations.set(index, { ...iteration, state: 'there', index }).get(index);
  }

  async #record(service, id) {
    const prompt = `study ${this.name} ${this.#made++}`;
    const image = await this.#picture();
    const body = { prompt, image: image.toString('base64') };
    const send = async (to) => {
      const headers = { 'idempotency-key': prompt };
      const { index } = await answer(to.post(`/sessions/${id}/iterations`, body, headers));
      this.#unanswered.delete(send);
      this.counts.recorded++;
      return this.#acknowledge(id, index, { prompt, hash: sha256(image) });
    };
    this.#unanswered.add(send);
    return send(service);
  }

  async #import(service, id) {
    const upload = new FormData();
    const hashes = new Map();
    for (const name of ['a.png', 'b.png', 'c.png']) {
      const image = await this.#picture();
      upload.append('files', new Blob([image]), name);
      hashes.set(name, sha256(image));
    }
    const { files } = await answer(service.post(`/sessions/${id}/imports`, upload));
    for (const { name, status, index, reason } of files) {
      assert.notEqual(status, 'failed', reason);
      if (status !== 'imported') continue;
      this.counts.imported++;
      this.#acknowledge(id, index, { hash: hashes.get(name) });
    }
  }

  async #recordAndErase(service, id) {
    const iteration = await this.#record(service, id);
    iteration.state = 'unsure';
    await answer(service.delete(`/sessions/${id}/iterations/${iteration.index}`));
    iteration.state = 'gone';
    this.counts.erased++;
  }

  async #eraseAndUndo(service, id) {
    const iteration = await this.#record(service, id);
    iteration.state = 'unsure';
    const { actionId } = await acted(
      service.delete(`/sessions/${id}/iterations/${iteration.index}`),
    );
    const empty = () => answer(service.delete('/trash')).then(() => this.counts.emptied++);
    const [isBack] = await Promise.all([undone(service, actionId), this.random() < 0.5 && empty()]);
    iteration.state = isBack ? 'there' : 'gone';
    if (isBack) this.counts.undone++;
  }

  /** A picture that is attached later fills in the settings. */
  async #attachAndRate(service, id) {
    const seed = ++this.#made;
    const prompt = `study ${this.name} ${seed}`;
    const image = await generated(prompt, seed);
    const body = { prompt, dimensions: { width: 64, height: 64 } };
    const { index } = await answer(service.post(`/sessions/${id}/iterations`, body));
    const iteration = this.#acknowledge(id, index, { prompt });
    const path = `/sessions/${id}/iterations/${index}`;
    await answer(service.put(`${path}/image`, { image: image.toString('base64') }));
    iteration.hash = sha256(image);
    iteration.seed = seed;
    this.counts.attached++;

    await answer(service.patch(path, { rating: 4 }));
    iteration.rating = 4;
    this.counts.rated++;
  }

  async #recordAndDelete(service, id) {
    await this.#record(service, id);
    const session = this.#sessions.get(id);
    session.state = 'unsure';
    await answer(service.delete(`/sessions/${id}?permanent=true`));
    session.state = 'gone';
    this.counts.deleted++;
  }
}

async function checkIterations(service, { id, iterationCount }, acknowledged) {
  assert.ok(Math.max(...acknowledged.keys()) < iterationCount, `${id} has lost its newest`);
  const prompts = new Set();
  const live = [];
  for (let index = 0; index < iterationCount; index++) {
    const path = `/sessions/${id}/iterations/${index}`;
    const { state = 'there', prompt, hash, seed, rating } = acknowledged.get(index) ?? {};
    const { status, data } = await service.get(path);
    const allowed = { there: [200], unsure: [200, 410], gone: [410] }[state];
    assert.ok(allowed.includes(status), `${path} should be ${state}, and answers ${status}`);
    if (status === 410) continue;

    live.push(data);
    if (hash || data.imageHash || !id.endsWith('-attached')) {
      const image = await service.get(`${path}/image`);
      assert.equal(image.status, 200, `${path} has lost its image`);
      if (hash) assert.equal(sha256(image.bytes), hash, `${path} has other bytes`);
    }
    if (seed) assert.equal(data.parameters.seed, seed, `${path} has lost its settings`);
    if (rating) assert.equal(data.rating, rating, `${path} has lost its rating`);
    if (prompt) assert.equal(data.prompt, prompt, path);
    assert.ok(!data.prompt || !prompts.has(data.prompt), `${path} was recorded twice`);
    prompts.add(data.prompt);
  }
  const searches = {
    study: ({ prompt }) => prompt.startsWith('study'),
    'rating:0': ({ rating }) => rating === 0,
    'rating:4': ({ rating }) => rating === 4,
    'steps:20': ({ parameters }) => parameters.steps === 20,
  };
  for (const [q, matches] of Object.entries(searches)) {
    await checkSearch(service, id, q, live.filter(matches));
  }
  const studies = live.filter(searches.study);
  const [words] = /^study \S+/.exec(studies[0]?.prompt) ?? [];
  if (words) await checkSearch(service, id, `"${words}"`, studies, {});
}
