import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { HistoryCache } from './history.js';

function pageOf(indices, length, cursor = Infinity) {
  const rest = indices.filter((index) => index < Number(cursor)).reverse();
  const items = rest.slice(0, length).map((index) => ({ index, prompt: '', parameters: {} }));
  return { items, nextCursor: rest.length > length ? String(items.at(-1).index) : null };
}

it('ends with what the session holds, however changes and pages of any length interleave', () => {
  const some = fc.array(fc.nat(30), { maxLength: 8 });
  const round = fc.record({ added: fc.nat(9), erased: some, restored: some, reads: fc.nat(3) });
  const lengths = fc.infiniteStream(fc.integer({ min: 1, max: 5 }));
  const property = fc.property(
    fc.array(round, { minLength: 1, maxLength: 8 }),
    lengths,
    (rounds, length) => {
      const history = new HistoryCache();
      let [indices, count, version] = [[], 0, ''];
      const read = (readAfter) => {
        const range = history.nextRange({ version, lowest: 0, highest: -1, readAfter });
        const page = range && pageOf(indices, length.next().value, range.cursor);
        if (range) history.addPage(range, page, { version, at: 1 });
        return range;
      };
      for (const { added, erased, restored, reads } of rounds) {
        indices = Array.from({ length: count + added }, (_, index) => index).filter((index) =>
          indices.includes(index) || index >= count
            ? !erased.includes(index)
            : restored.includes(index),
        );
        count += added;
        version += '+';
        for (let at = 0; at < reads; at++) read(0);
      }
      for (let reads = 0; read(2); reads++) expect(reads).toBeLessThan(200);
      expect(history.entries.map(({ index }) => index)).toEqual(indices.toReversed());
      expect(history.isComplete).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
