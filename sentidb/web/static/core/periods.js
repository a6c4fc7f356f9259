// Days are written 2024-03-31, and reckoned in UTC as the database does.

import { day } from "./formats.js";

export const STEPS = { day: 1, week: 7, month: 30.4, quarter: 91.3, year: 365.25 };
const MONTHS = { month: 1, quarter: 3, year: 12 };
const DAY = 86_400_000;

const written = (date) => date.toISOString().slice(0, 10);
export const daysAfter = (start, days) => written(new Date(+new Date(start) + days * DAY));
export const daysBetween = (first, last) => (new Date(last) - new Date(first)) / DAY;

// The first day of a later or earlier month.
export function monthsAfter(start, months) {
  const date = new Date(`${start.slice(0, 7)}-01`);
  date.setUTCMonth(date.getUTCMonth() + months);
  return written(date);
}

export const periodFrom = (since, step) => ({
  since,
  until: daysAfter(step in MONTHS ? monthsAfter(since, MONTHS[step]) : daysAfter(since, STEPS[step]), -1),
});

// The first and last day of 2024, 2024-Q1, 2024-03 or 2024-03-31. Anything else is the server's to read.
export function daysOf(period = "") {
  const [, year, quarter, month, date] = period.match(/^(\d{4})(?:-?Q([1-4])|-(0[1-9]|1[0-2])(?:-(\d\d))?)?$/i) ?? [];
  if (!year || (date && Number.isNaN(+new Date(period)))) return {};
  if (date) return periodFrom(period, "day");
  if (quarter) return periodFrom(monthsAfter(`${year}-01`, 3 * quarter - 3), "quarter");
  return periodFrom(`${year}-${month ?? "01"}-01`, month ? "month" : "year");
}

export function periodName({ since, until }) {
  const [first, last] = [daysOf(since).since, daysOf(until).until];
  const wholeMonths = (!since || first?.endsWith("-01")) && (!until || (last && daysAfter(last, 1).endsWith("-01")));
  const month = (value) =>
    new Date(value).toLocaleDateString("en-GB", { month: "short", year: "numeric", timeZone: "UTC" });
  const [from, to] = [
    first ? (wholeMonths ? month : day)(first) : since,
    last ? (wholeMonths ? month : day)(last) : until,
  ];
  if (!since || !until) return since ? `from ${from}` : `until ${to}`;
  if (first?.endsWith("-01-01") && last === periodFrom(first, "year").until) return first.slice(0, 4);
  return from === to ? from : `${from} to ${to}`;
}

const total = (days) => days.reduce((sum, row) => sum + row.reviews, 0);

const GOOD_SIDE = 30;
export const SMALLEST_SIDE = 10;

// The latest period and the one before it, as short as their reviews allow. Nothing if they are too few.
export function latestPeriods(days) {
  if (!days.length) return null;
  const last = days.at(-1).start;
  const byMonths = (count) =>
    [0, 1].map((back) => ({
      since: monthsAfter(last, 1 - count * (back + 1)),
      until: daysAfter(monthsAfter(last, 1 - count * back), -1),
    }));
  const byDays = (count) =>
    [0, 1].map((back) => ({ since: daysAfter(last, 1 - count * (back + 1)), until: daysAfter(last, -count * back) }));
  const within = ({ since, until }) => total(days.filter(({ start }) => since <= start && start <= until));
  const choices = [...[3, 6, 12, 24, 48, 1].map(byMonths), ...[14, 7, 3, 1].map(byDays)].map((pair) => ({
    pair,
    smaller: Math.min(...pair.map(within)),
  }));
  const chosen =
    choices.find(({ smaller }) => smaller >= GOOD_SIDE) ?? choices.toSorted((a, b) => b.smaller - a.smaller)[0];
  return chosen.smaller >= SMALLEST_SIDE ? chosen.pair : null;
}

// The period of the same length before this one; if it has no end, all time before it.
export function periodBefore(period) {
  const [first, last] = [daysOf(period.since).since, daysOf(period.until).until];
  if (!first) return null;
  const until = daysAfter(first, -1);
  if (!last) return { since: undefined, until };
  const days = daysBetween(first, last) + 1;
  const wholeMonths = [first, daysAfter(last, 1)].every((start) => start.endsWith("-01"));
  return { since: wholeMonths ? monthsAfter(first, -Math.round(days / STEPS.month)) : daysAfter(first, -days), until };
}
