// Slices in words, and the slices that go with one.

import { capitalised, languageName, listed } from "./formats.js";
import { daysOf, periodName } from "./periods.js";

export const NO_SLICE = {
  item: null,
  not_item: null,
  since: null,
  until: null,
  stars: null,
  label: null,
  language: null,
  where: null,
};

export function parsed(condition) {
  const [, field, sign, value] = condition.match(/^(.+?)(!=|>=|<=|=|>|<)(.*)$/s) ?? [, condition, "", ""];
  return { field, sign, value };
}

export const fieldName = (field) =>
  field === "item"
    ? "Item"
    : capitalised(
        field.replaceAll("_", " ").replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`),
      );
export const valuesOf = (slice, field) =>
  field === "item"
    ? (slice.item ?? [])
    : (slice.where ?? [])
        .map(parsed)
        .filter((each) => each.field === field && each.sign === "=")
        .map(({ value }) => value);
export const withoutField = (slice, field) =>
  (slice.where ?? []).filter((condition) => parsed(condition).field !== field);

// The slice with these values of a field, in place of any that it had.
export const withValues = (slice, field, values) =>
  field === "item"
    ? { ...slice, item: values, not_item: null }
    : { ...slice, where: [...withoutField(slice, field), ...values.map((value) => `${field}=${value}`)] };

const SIGNS = { "=": "", "!=": "not ", ">=": "from ", "<=": "up to ", ">": "above ", "<": "below " };

function fieldCondition(slice, field) {
  const own = slice.where.map(parsed).filter((each) => each.field === field);
  const phrases = own.map(({ sign, value }) => `${SIGNS[sign] ?? ""}${value.trim()}`);
  const text = own.every(({ sign }) => sign === "=") ? listed(phrases, "disjunction") : phrases.join(", ");
  return { text: `${fieldName(field)}: ${text}`, without: { where: withoutField(slice, field) } };
}

function starsName(range) {
  const [low, high = low] = range.split(/\.\.|-/);
  if (!low || !high) return low ? `${low} stars or more` : `${high} stars or fewer`;
  return low === high ? `${low} ${low === "1" ? "star" : "stars"}` : `${low} to ${high} stars`;
}

// Each condition in force: its `text`, and the change that takes it away.
export function conditionsOf(slice) {
  const { item, not_item, since, until, stars, label, language, where } = slice;
  const fields = [...new Set((where ?? []).map((condition) => parsed(condition).field))];
  return [
    item?.length && { text: listed(item, "disjunction"), without: { item: null } },
    not_item?.length && { text: `All but ${listed(not_item)}`, without: { not_item: null } },
    ...fields.map((field) => fieldCondition(slice, field)),
    (since || until) && { text: capitalised(periodName(slice)), without: { since: null, until: null } },
    stars && { text: starsName(stars), without: { stars: null } },
    label && { text: `${capitalised(label)} reviews`, without: { label: null } },
    language && { text: `In ${languageName(language)}`, without: { language: null } },
  ].filter(Boolean);
}

export const sliceName = (slice) =>
  conditionsOf(slice)
    .map(({ text }) => text)
    .join(" · ") || "All reviews";

// Names for two sides that leave out what they share.
export function sideNames(...sides) {
  const texts = sides.map((side) => conditionsOf(side).map(({ text }) => text));
  const names = texts.map((own, index) => own.filter((text) => !texts[1 - index].includes(text)).join(" · "));
  return names.map((name, index) => name || (texts[index].length ? sliceName(sides[index]) : "All reviews"));
}

// The other items, or else the other values of a field, under the same dates and all other conditions.
export function rivalsOf(slice) {
  if (slice.item?.length) return { ...slice, item: null, not_item: slice.item };
  const field = (slice.where ?? [])
    .map(parsed)
    .findLast(({ sign, value }) => sign === "=" && !value.includes(".."))?.field;
  return (
    field && {
      ...slice,
      where: [...withoutField(slice, field), ...valuesOf(slice, field).map((value) => `${field}!=${value}`)],
    }
  );
}

// The part of a period that lies within the slice's own dates is all that a figure for it counted.
export function during(slice, period) {
  const [first, last] = [daysOf(slice.since).since, daysOf(slice.until).until];
  return {
    ...slice,
    since: first > period.since ? first : period.since,
    until: last < period.until ? last : period.until,
  };
}
