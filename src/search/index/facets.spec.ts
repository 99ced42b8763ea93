import { expect, it } from '@jest/globals';
import { identifierTerms, rangesOf } from './facets.js';

const SEEDS = [
  ...['-1', '0', '0.5', '1', '5', '5.5', '9', '10', '19', '20', '99', '100', '101', '109', '110'],
  ...['199', '200', '999', '1000', '4294967295', '4200000000', '4199999999', '4300000000'],
  ...['9007199254740991', '10000000000000000000', '18446744073709551615'],
];
const COMPARISONS = {
  '<': (seed, bound) => seed < bound,
  '<=': (seed, bound) => seed <= bound,
  '=': (seed, bound) => seed === bound,
  '>=': (seed, bound) => seed >= bound,
  '>': (seed, bound) => seed > bound,
};

function termsRead(seed, comparison, value) {
  const [ranges] = rangesOf({ kind: 'number', field: 'seed', comparison, value }, []);
  return identifierTerms({ parameters: { seed }, source: null }).filter((term) =>
    ranges.some(([from, to]) => term >= from && term < to),
  );
}

it.each(Object.entries(COMPARISONS))('finds the seeds that are %s a bound', (comparison, holds) => {
  for (const bound of SEEDS) {
    const found = SEEDS.filter((seed) => termsRead(seed, comparison, bound).length > 0);
    expect([bound, found]).toEqual([bound, SEEDS.filter((seed) => holds(+seed, +bound))]);
  }
});

it('reads few terms for a wide range of seeds', () => {
  const seeds = Array.from({ length: 10_000 }, (_, turn) => (turn * 2654435761) % 2 ** 32);
  const read = new Set(seeds.flatMap((seed) => termsRead(seed, '>', '1234567890')));
  expect(read.size).toBeLessThan(200);
});
