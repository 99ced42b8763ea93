import { createRequire } from 'node:module';
import type { ParsedComponents, ParsedResult } from 'chrono-node';
import { DateTime, Info, type DateTimeUnit } from 'luxon';
import type { Language } from '../languages/language.js';
import { fold } from '../text/tokens.js';

/** What "today" is told by. */
export interface Clock {
  now: Date;
  /** An IANA name; the system's zone if left out. */
  timeZone?: string;
}

/** From one instant up to, but not including, another. */
export interface Period {
  from?: Date;
  to?: Date;
  /** The part of it that is likeliest to be meant. */
  likely?: Period;
  /** The time of day that was named. */
  at?: Date;
}

export type TimeUnit = 'minute' | 'hour' | 'day' | 'weekend' | 'week' | 'month' | 'year';

const nowOf = ({ now, timeZone }: Clock): DateTime => DateTime.fromJSDate(now, { zone: timeZone });
const between = (from: DateTime, to: DateTime): Period => ({
  from: from.toJSDate(),
  to: to.toJSDate(),
});
const whole = (unit: DateTimeUnit, time: DateTime): Period =>
  between(startOf(unit, time), startOf(unit, time.plus({ [unit]: 1 })));

/**
 * Where clocks change at midnight, a day may begin at 01:00 or have two midnights. So add or
 * subtract days first, and call this last.
 */
function startOf(unit: DateTimeUnit, time: DateTime): DateTime {
  return DateTime.min(time, ...time.startOf(unit).getPossibleOffsets());
}

/** "Three days ago", or with `most`, "two to five days ago". */
export function periodAgo(unit: TimeUnit, count: number, clock: Clock, most = count): Period {
  const now = nowOf(clock);
  if (unit === 'weekend') {
    const monday = startOf('week', now.plus({ days: 2 }).minus({ weeks: count }));
    return between(startOf('day', monday.minus({ days: 2 })), monday);
  }
  const ago = (amount: number): DateTime => now.minus({ [unit]: amount });
  // Nobody says "an hour ago" to the minute.
  if (unit === 'minute' || unit === 'hour') return between(ago(most * 1.5), ago(count / 2));
  if (unit !== 'week' || count === 0) {
    return { from: whole(unit, ago(most)).from, to: whole(unit, ago(count)).to };
  }
  // "Last week" is the calendar's, or seven days ago and more; seldom the day before yesterday.
  const from = startOf('day', ago(most).minus({ days: 6 }));
  const likely = between(from, startOf('day', ago(count).plus({ days: 2 })));
  return {
    ...between(from, DateTime.max(startOf('week', ago(count - 1)), ago(count).endOf('day'))),
    likely,
  };
}

/** "The last three days", today included. */
export function recentPeriod(unit: TimeUnit, count: number, clock: Clock): Period {
  const start = nowOf(clock).minus({ [unit]: count });
  return {
    from: (unit === 'minute' || unit === 'hour' ? start : startOf('day', start)).toJSDate(),
  };
}

/** In hours from the day's start. They overlap, as people's senses of them do. */
export const DAY_PARTS = {
  morning: [0, 12],
  afternoon: [12, 18],
  evening: [17, 24],
  night: [18, 29],
} as const;

/** A part of the day that starts at `midnight`. Its night runs on into the next. */
export function partOfDay(
  midnight: Date,
  part: keyof typeof DAY_PARTS,
  { timeZone }: Clock,
): Period {
  const day = nowOf({ now: midnight, timeZone });
  const at = (hours: number): DateTime =>
    day.plus({ days: Math.floor(hours / 24) }).set({ hour: hours % 24 });
  return between(at(DAY_PARTS[part][0]), at(DAY_PARTS[part][1]));
}

/** The ISO 8601 dates that name more than a day. */
const ISO_UNITS: [RegExp, DateTimeUnit][] = [
  [/^\d{4}$/, 'year'],
  [/^\d{4}-\d\d$/, 'month'],
  [/^\d{4}-W\d\d$/i, 'week'],
];

/** The value of `on:`, `before:` or `after:`. */
export function parsePeriod(text: string, clock: Clock): Period | undefined {
  if (!/^\d{4}(?:-|$)/.test(text)) {
    const [date] = findDates(text, 'en', clock);
    return date?.end === text.length && date.start === 0 ? date.period : undefined;
  }
  const time = DateTime.fromISO(text.toUpperCase(), { zone: clock.timeZone });
  if (!time.isValid) return undefined;
  if (/T/i.test(text)) return between(time, time.plus(1));
  return whole(ISO_UNITS.find(([shape]) => shape.test(text))?.[1] ?? 'day', time);
}

const calendarWords = new Map<string, RegExp>();

/** Whether a text has a date, a month or a weekday. Few do, and chrono-node is slow to load and run. */
export function namesDate(text: string, locale: Language['code']): boolean {
  if (!calendarWords.has(locale)) {
    const names = [
      Info.months('long', { locale }),
      Info.months('short', { locale }),
      Info.weekdays('long', { locale }),
    ];
    const words = names.flat().map((name) => fold(name).replace(/[-.].*/, ''));
    const signs = String.raw`\d{4}-\d\d-\d\d|\d ?[ap]m\b|\bnoon\b|\d月|[周期][一二三四五六日天]|曜`;
    calendarWords.set(locale, new RegExp(`\\b(?:${words.join('|')})\\b|${signs}`, 'u'));
  }
  return calendarWords.get(locale)?.test(text) ?? false;
}

export interface FoundDate {
  start: number;
  end: number;
  period: Period;
  /** Whether it has only the name of a month. */
  isMonth: boolean;
}

/** The days and months that a text names. Without a year or a week, they are the last such. */
export function findDates(text: string, code: Language['code'], clock: Clock): FoundDate[] {
  const locale = /\p{sc=Hiragana}|曜/u.test(text) ? 'ja' : /\p{sc=Han}/u.test(text) ? 'zh' : code;
  const chrono = createRequire(import.meta.url)(`chrono-node/${locale}`) as {
    parse(text: string, reference: Date): ParsedResult[];
  };
  const now = nowOf(clock);
  // It reckons in the system's zone, so it is given the caller's wall clock there.
  const reference = now.setZone('system', { keepLocalTime: true }).toJSDate();
  return chrono.parse(text, reference).flatMap(({ index, text: said, start, end }) => {
    const isMonth = !start.isCertain('day') && !start.isCertain('weekday');
    if (isMonth && !start.isCertain('month')) return [];
    const unit = isMonth ? 'month' : 'day';
    const last = lastDateOf(end ?? start, now);
    const first = lastDateOf(start, last);
    const [hour, minute] = [start.get('hour') ?? 0, start.get('minute') ?? 0];
    const at = start.isCertain('hour') && !end ? first.set({ hour, minute }).toJSDate() : undefined;
    const period = { from: whole(unit, first).from, to: whole(unit, last).to, ...(at && { at }) };
    return { start: index, end: index + said.length, period, isMonth };
  });
}

/** The day that was said. If that is past `limit` and has no year, it is the one before of its name. */
function lastDateOf(said: ParsedComponents, limit: DateTime): DateTime {
  const [year, month, day] = (['year', 'month', 'day'] as const).map((part) => said.get(part) ?? 1);
  const date = limit.set({ year, month, day }).startOf('day');
  const back = said.isCertain('month') ? { years: 1 } : { weeks: 1 };
  return date > limit && !said.isCertain('year') ? date.minus(back) : date;
}

/** "on 2026-03-14", "from 2026-03-09 to 2026-03-15" */
export function describePeriod({ from, to }: Period, { timeZone }: Clock): string {
  const [start, end] = [from, to].map((time) => time && nowOf({ now: time, timeZone }));
  const isMidnight = (time: DateTime): boolean => time.equals(startOf('day', time));
  const show = (time: DateTime): string =>
    time.toFormat(isMidnight(time) ? 'y-MM-dd' : 'y-MM-dd T');
  if (!start || !end) return start ? `since ${show(start)}` : `before ${end ? show(end) : 'now'}`;
  const last = isMidnight(end) ? startOf('day', end.minus(1)) : end;
  return last.equals(start) ? `on ${show(start)}` : `from ${show(start)} to ${show(last)}`;
}
