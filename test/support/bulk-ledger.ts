import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { generated } from '../import.fixture.js';
import { TAR } from './archives.js';
import { acted, allItems, answer, checkSearch, repeat, undone } from './ledger.js';
import { sha256 } from './pictures.js';

/** More than the service works on at a time, so that a kill can fall between two parts. */
const SIZE = 210;
/** Each picture costs a sync when it is restored, so only some iterations have one. */
const PICTURE_EVERY = 50;

const promptAt = (position) => `harbour sketch ${position}`;
const POSITIONS = Array.from({ length: SIZE }, (_, position) => position);

/**
 * One client that moves, rates, erases and restores the same iterations, all of them each time, and
 * undoes some of that.
 * They must be found whole, as the last reply left them or as the unanswered request would.
 */
export class BulkLedger {
  counts = {
    bulkMoves: 0,
    bulkRatings: 0,
    bulkErasures: 0,
    restores: 0,
    bulkUndos: 0,
    bulkCutOff: 0,
  };

  /** The session that has the iterations, and their rating. Null once they are erased. */
  #state;
  #unanswered;
  #indices = POSITIONS;
  #hashes = new Map();
  #archive;
  #lastAction;

  constructor(name, random) {
    this.sessions = [`${name}-a`, `${name}-b`];
    this.random = random;
  }

  async fill(service) {
    const [id] = this.sessions;
    for (const position of POSITIONS) {
      const prompt = promptAt(position);
      const image = position % PICTURE_EVERY === 0 ? await generated(prompt) : undefined;
      if (image) this.#hashes.set(position, sha256(image));
      await service.record(id, { prompt, parameters: { model: 'bulk' }, image });
    }
    this.#archive = (await service.get('/archive', { sessionId: id })).bytes;
    this.#state = { id, rating: 0 };
  }

  /** Runs until the service stops answering. */
  load(service) {
    return repeat(async () => {
      const [state, indices] = [this.#state, this.#indices];
      await this.#step(service);
      if (this.random() < 0.6) return;
      this.#unanswered = state;
      if (await undone(service, this.#lastAction)) {
        [this.#state, this.#indices] = [state, indices];
        this.counts.bulkUndos++;
      }
      this.#unanswered = undefined;
    });
  }

  async check(service) {
    const holders = [];
    for (const id of this.sessions) {
      if ((await service.get(`/sessions/${id}`)).status === 404) continue;
      const items = await allItems(service, `/sessions/${id}/iterations`, { order: 'asc' });
      if (items.length > 0) holders.push({ id, items });
      const { models } = await answer(service.get('/facets', { sessionId: id }));
      assert.equal(models[0]?.count ?? 0, items.length, `the index of ${id} counts wrongly`);
    }
    const state = holders.length > 0 ? await this.#checkWhole(service, holders) : null;
    assert.ok(
      [this.#state, this.#unanswered].some((allowed) => isDeepStrictEqual(state, allowed)),
      `expected ${JSON.stringify(this.#state)}, and found ${JSON.stringify(state)}`,
    );
    if (this.#unanswered !== undefined) this.counts.bulkCutOff++;
    [this.#state, this.#unanswered] = [state, undefined];
  }

  async #checkWhole(service, holders) {
    const [{ id, items }] = holders;
    assert.deepEqual(
      holders.map((holder) => holder.items.map(({ prompt }) => prompt)),
      [POSITIONS.map(promptAt)],
      `${id} was moved or erased in part`,
    );
    const [{ rating }] = items;
    assert.ok(
      items.every((item) => item.rating === rating),
      `${id} was rated in part`,
    );
    for (const [position, hash] of this.#hashes) {
      const image = await service.get(`/sessions/${id}/iterations/${items[position].index}/image`);
      assert.equal(sha256(image.bytes), hash, `${id} has lost an image`);
    }
    await checkSearch(service, id, `harbour rating:${rating}`, items, {});
    this.#indices = items.map(({ index }) => index);
    return { id, rating };
  }

  async #step(service) {
    if (!this.#state) {
      const restore = service.post('/archive?onConflict=replace', this.#archive, TAR);
      await this.#expect('restores', { id: this.sessions[0], rating: 0 }, restore);
      this.#indices = POSITIONS;
      return;
    }
    const { id, rating } = this.#state;
    const [path, indices, choice] = [`/sessions/${id}`, this.#indices, this.random()];
    if (choice < 0.5) {
      const to = this.sessions.find((other) => other !== id);
      const move = service.post(`${path}/moves`, { indices, to });
      const { moved } = await this.#expect('bulkMoves', { id: to, rating }, move);
      this.#indices = moved.map((pair) => pair.to);
    } else if (choice < 0.8) {
      const next = (rating % 5) + 1;
      const rate = service.patch(`${path}/iterations`, { indices, rating: next });
      await this.#expect('bulkRatings', { id, rating: next }, rate);
    } else {
      const erase = service.post(`${path}/erasures`, { indices, apply: true });
      await this.#expect('bulkErasures', null, erase);
    }
  }

  async #expect(kind, state, call) {
    this.#unanswered = state;
    const data = await acted(call);
    this.#lastAction = data.actionId;
    [this.#state, this.#unanswered] = [state, undefined];
    this.counts[kind]++;
    return data;
  }
}
