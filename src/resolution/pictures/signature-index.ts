import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ThumbnailsRepository } from '../../images/thumbnails.repository.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';

/** How many signatures are measured before other requests get a turn. */
const PER_TURN = 10_000;

export interface Neighbour {
  hash: string;
  /** The sum of the squared differences. */
  distance: number;
}

/** The signatures of every namespace, read into memory by the first search and topped up by each later one. */
@Injectable()
export class SignatureIndex {
  private readonly signatures = new Map<string, Uint8Array>();
  private readonly loading = new Semaphore(1, Infinity);
  private serial = 0;

  constructor(private readonly thumbnails: ThumbnailsRepository) {}

  /** The `count` nearest, nearest first. Some may belong to no iteration any more. */
  async nearest(wanted: Uint8Array, count: number, among?: Set<string>): Promise<Neighbour[]> {
    await this.loading.run(1, () => this.topUp());
    let best: Neighbour[] = [];
    let [bound, measured] = [Infinity, 0];
    for (const hash of among ?? this.signatures.keys()) {
      if (++measured % PER_TURN === 0) await setImmediate();
      const signature = this.signatures.get(hash);
      if (!signature) continue;
      const distance = squaredDistance(wanted, signature, bound);
      if (distance < bound) best.push({ hash, distance });
      if (best.length < 2 * count) continue;
      best = best.sort(byDistance).slice(0, count);
      bound = best.at(-1)?.distance ?? Infinity;
    }
    return best.sort(byDistance).slice(0, count);
  }

  forget(hash: string): void {
    this.signatures.delete(hash);
  }

  private async topUp(): Promise<void> {
    for (;;) {
      const rows = await this.thumbnails.signaturesAfter(this.serial);
      if (rows.length === 0) return;
      // One block for all of them, since each small buffer has a cost of its own.
      const block = Buffer.concat(rows.map(({ signature }) => signature));
      for (const [
        position,
        {
          hash,
          serial,
          signature: { length },
        },
      ] of rows.entries()) {
        this.signatures.set(hash, block.subarray(position * length, (position + 1) * length));
        this.serial = serial;
      }
    }
  }
}

const byDistance = (a: Neighbour, b: Neighbour): number => a.distance - b.distance;

/** It gives up once the sum has reached `bound`. */
function squaredDistance(a: Uint8Array, b: Uint8Array, bound: number): number {
  let sum = 0;
  for (let at = 0; at < a.length && sum < bound; at++) sum += ((a[at] ?? 0) - (b[at] ?? 0)) ** 2;
  return sum;
}
