import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { HistoryCache } from './history.js';

function pageOf(indices, length, cursor = Infinity) {
  const rest = indices.filter((index) => index < Number(cursor)).reverse();
  const items = rest.slice(0, length).map((index) => ({ index, prompt: '', parameters: {} }));
  return { items, nextCursor: rest.length > length ? String(items.at(-1).index) : null };
}

it('ends with what the session holds, however changes and pages of any length interleave', () => {
  const round = fc.record({
    added: fc.nat(9),
    erased: fc.array(fc.nat(30), { maxLength: 4 }),
    reads: fc.nat(3),
  });
  const lengths = fc.infiniteStream(fc.integer({ min: 1, max: 5 }));
  const property = fc.property(
    fc.array(round, { minLength: 1, maxLength: 8 }),
    lengths,
    (rounds, length) => {
      const history = new HistoryCache();
      let [indices, count, version] = [[], 0, ''];
      const read = (isInView) => {
        const pageStart = history.nextPage(version, () => isInView);
        if (pageStart)
          history.addPage(
            pageStart,
            pageOf(indices, length.next().value, pageStart.cursor),
            version,
          );
        return pageStart;
      };
      for (const { added, erased, reads } of rounds) {
        indices = [...indices, ...Array.from({ length: added }, () => count++)].filter(
          (index) => !erased.includes(index),
        );
        version += '+';
        for (let at = 0; at < reads; at++) read(false);
      }
      for (let reads = 0; read(true); reads++) expect(reads).toBeLessThan(200);
      expect(history.entries.map(({ index }) => index)).toEqual(indices.toReversed());
      expect(history.count).toBe(indices.length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
