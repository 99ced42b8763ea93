import { expect, it } from '@jest/globals';
import { describePeriod, parsePeriod, periodAgo } from './periods.js';

const instants = ({ from, to }) => [from, to].map((time) => time.toISOString().slice(0, 13));
const now = new Date('2026-12-01T12:00:00Z');

it.each([
  ['2026', '2026-01-01T00', '2027-01-01T00'],
  ['2026-03', '2026-03-01T00', '2026-04-01T00'],
  ['2026-W10', '2026-03-02T00', '2026-03-09T00'],
  ['2026-w01', '2025-12-29T00', '2026-01-05T00'],
  ['2026-W10-3', '2026-03-04T00', '2026-03-05T00'],
  ['2026-069', '2026-03-10T00', '2026-03-11T00'],
])('reads the ISO date %s', (text, ...expected) => {
  expect(instants(parsePeriod(text, { now, timeZone: 'UTC' }))).toEqual(expected);
});

it.each([
  ['the day before a missing midnight', 'America/Santiago', '2026-09-05', '05T04', '06T04'],
  ['a day with no midnight', 'America/Santiago', '2026-09-06', '06T04', '07T03'],
  ['a day with two midnights', 'America/Havana', '2026-11-01', '01T04', '02T05'],
])('has every hour of %s, and no other', (_, timeZone, day, ...hours) => {
  const expected = hours.map((hour) => day.slice(0, 8) + hour);
  const noonAfter = new Date(Date.parse(`${day}T16:00Z`) + 86_400_000);
  const clock = { now: noonAfter, timeZone };
  const periods = [day, 'yesterday'].map((text) => parsePeriod(text, clock));
  for (const period of [...periods, periodAgo('day', 1, clock)]) {
    expect(instants(period)).toEqual(expected);
    expect(describePeriod(period, clock)).toBe(`on ${day}`);
  }
});
