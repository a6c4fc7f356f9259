// What lies behind a figure: its sentences, and the whole reviews with their opinions marked.

import { action, between, dialog, h } from "../core/dom.js";
import { day, quoted, tone } from "../core/formats.js";
import { Refusal, fill, rowsOf } from "../core/requests.js";
import { sliceName } from "../core/slices.js";
import { link } from "../core/state.js";
import { card } from "./cards.js";
import { chip, column, number } from "./tables.js";

export const OPINIONS = [
  { opinion: "criticism", verb: "criticise", count: "criticised", colour: "negative" },
  { opinion: "praise", verb: "praise", count: "praised", colour: "positive" },
];
const SAYS = { praise: "positive", criticism: "negative" };

// The text, with each of the spans {start, end, colour, title} marked. Offsets count code points, as Python's do.
export function marked(text, spans) {
  const characters = [...text];
  const pieces = [];
  let done = 0;
  for (const { start, end, colour = "", title } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    pieces.push(
      characters.slice(done, start).join(""),
      h(`mark.${colour}`, { title }, characters.slice(Math.max(start, done), end).join("")),
    );
    done = end;
  }
  return [...pieces, characters.slice(done).join("")];
}

// One span for each clause. A clause that both praises and criticises has no colour of its own.
export function clauseSpans(opinions) {
  return [...Map.groupBy(opinions, ({ start, end }) => `${start} ${end}`).values()].map((same) => {
    const tones = new Set(same.map(({ polarity }) => tone(polarity)));
    return {
      ...same[0],
      colour: tones.size > 1 ? "" : tone(same[0].polarity),
      title: same.map(opinionName).join("; "),
    };
  });
}

const opinionName = ({ aspect, expression }) => (aspect ? `${aspect}: ${expression}` : expression);

// The signs say what the colours do.
export function opinionChips(opinions, linked = true) {
  const different = new Map(
    opinions.map((opinion) => [`${opinion.polarity > 0 ? "+" : "−"} ${opinionName(opinion)}`, opinion]),
  );
  return h(
    "div.chips",
    [...different].map(([name, { aspect, polarity }]) =>
      chip(name, tone(polarity), linked && aspect && link("aspect", { aspect })),
    ),
  );
}

function spansOfForms({ text, forms = [] }) {
  const escaped = forms
    .toSorted((a, b) => b.length - a.length)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const matches = forms.length ? text.matchAll(new RegExp(`(?<!\\p{L})(?:${escaped.join("|")})(?!\\p{L})`, "gu")) : [];
  return [...matches].map((match) => {
    const start = [...text.slice(0, match.index)].length;
    return { start, end: start + [...match[0]].length };
  });
}

// A run-on sentence is cut down to what surrounds its marks.
function excerpt(row) {
  const pieces = marked(row.text, row.highlights?.map(([start, end]) => ({ start, end })) ?? spansOfForms(row));
  if (pieces.length === 1) return pieces;
  const [first, last] = [
    pieces[0].replace(/^.{40,}\s(.{120,})$/su, "… $1"),
    pieces.at(-1).replace(/^(.{160,}?)\s.{40,}$/su, "$1 …"),
  ];
  return [first, pieces.slice(1, -1), last];
}

const rating = (row) =>
  row.stars
    ? `${+row.stars.toFixed(1)} ★`
    : row.label && `${row.label}${row.label_source === "model" ? " (model-labelled)" : ""}`;
const facts = (row, ...more) => h("footer", between([rating(row), row.item, day(row.day ?? row.date), ...more], " · "));

// A sentence, which opens into its review where it stands.
export function quote(row) {
  const place = h("div");
  const draw = (contents) => fill(place, contents);
  const toggle = (text, contents) => action(() => draw(contents), text, "link", { dataset: { key: "whole" } });
  const sentence = () =>
    h(
      "blockquote",
      { dataset: { tone: (row.says ? SAYS[row.says] : row.label) ?? "" } },
      excerpt(row),
      facts(row, toggle("Whole review", whole)),
    );
  const whole = async () => {
    const [found] = await rowsOf("reviews", { review_ids: row.review_id });
    if (!found) throw new Refusal("This review has been edited or deleted since.", 404);
    return review(found, toggle("Only the sentence", sentence));
  };
  place.append(sentence());
  return place;
}

function review(row, ...more) {
  const passage = (field) => {
    const [first, ...rest] = marked(row[field], clauseSpans(row.opinions.filter((opinion) => opinion.field === field)));
    return [first.trimStart(), rest];
  };
  const contents = [
    row.title && h("h3", passage("title")),
    h("p.whole-text", passage("text")),
    opinionChips(row.opinions),
    facts(row, ...more),
  ];
  return h("blockquote.review", { dataset: { tone: row.label ?? "" } }, contents);
}

const SOURCE = [
  number("Stars", "stars"),
  column("Label", "label"),
  column("Item", "item"),
  column("Date", (row) => (row.day ?? row.date)?.slice(0, 10)),
  number("Review number", "review_id"),
];

export const sentencesCard = (definition) =>
  card({
    route: "quotes",
    about: "The newest first.",
    first: 10,
    paged: true,
    none: "No sentence of these reviews says that.",
    columns: [column("Sentence", "text"), ...SOURCE],
    draw: (rows) => rows.map(quote),
    ...definition,
  });

const reviewsCard = (definition) =>
  card({
    route: "reviews",
    first: 10,
    paged: true,
    none: "There are no such reviews.",
    columns: [
      column("Title", "title"),
      column("Text", "text"),
      column("Opinions", (row) => row.opinions.map(opinionName)),
      ...SOURCE,
    ],
    draw: (rows) => rows.map((row) => review(row)),
    ...definition,
  });

// Each of these gives a target that opens a drawer over the page.
const drawer = (makeCard) => (title, slice, query, more) => () =>
  dialog("drawer", title, makeCard({ title, about: `${sliceName(slice)}. The newest first.`, slice, query, ...more }));

export const sentences = drawer(sentencesCard);
export const reviews = drawer(reviewsCard);

// The label is the sentence's own, which in a liked or disliked column need not be its review's.
export const matches = (title, slice, query, label) =>
  sentences(
    title,
    slice,
    { ...query, query: label ? `(${query.query}) label:${label}` : query.query },
    { route: "search", about: `${sliceName(slice)}.`, total: (found) => (found.both ?? found).sentences },
  );

// A query for exactly this word.
export const searchFor = ({ lemma, pos }) =>
  /^\p{L}+$/u.test(lemma) ? `lemma:${lemma}/${pos}` : `"${lemma.replaceAll('"', " ")}"`;

export function opinions(aspect, opinion, slice, expression) {
  const title = `${{ praise: "Praise", criticism: "Criticism" }[opinion] ?? "What is said"} of ${quoted(aspect)}${expression ? `: ${expression}` : ""}`;
  return sentences(title, slice, { word: aspect, opinion, expression });
}

// What is said of an aspect, each leading to the sentences that say it.
export const expressionChips = (aspect, opinion, slice, expressions) =>
  expressions?.length > 0 &&
  h(
    "div.chips",
    expressions.map((expression) => chip(expression, SAYS[opinion], opinions(aspect, opinion, slice, expression))),
  );
