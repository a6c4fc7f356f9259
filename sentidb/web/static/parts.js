// Small pieces that pages are made of.

import { card, showDialog } from "./cards.js";
import { LANGUAGES, day, h, signed, spelt, tenths, tone } from "./dom.js";
import { link, slice } from "./state.js";

export const heading = (title, about, ...actions) =>
  h("div.heading", h("div", h("h1", title), h("p.muted", about)), actions);

export const figure = (name, value, detail, colour = "") =>
  h("div.figure", h("span", name), h(`b.${colour}`, value), h("span", detail));

// A column is [heading, cell of a row, class].
export const table = (rows, columns) =>
  h(
    "table",
    h("thead", h("tr", columns.map(([name, , kind = ""]) => h(`th.${kind}`, name)))),
    h("tbody", rows.map((row) => h("tr", columns.map(([, cell, kind = ""]) => h(`td.${kind}`, cell(row)))))),
  );

export const wordLink = (word, content = spelt(word)) =>
  h("a", { href: link("word", { word: word.lemma, pos: word.pos, in: word.language }) }, content);

export const chips = (texts, colour) => texts.map((text) => h(`span.chip.${colour}`, text));

const bar = (colour, width, left = 0) => h(`span.bar.${colour}`, { style: `width: ${width}%; left: ${left}%` });

export function meter(value, largest = 1) {
  if (value == null) return h("span.muted", "–");
  const width = 50 * Math.min(1, Math.abs(value) / largest);
  return h("span.meter", h("span", bar(tone(value), width, value < 0 ? 50 - width : 50)), signed(value));
}

// Both ends of a ranking, with `lines` shared among the languages. A side is [its name in the rows, heading, colour].
export function bothEnds(rows, score, sides, lines = Infinity) {
  const languages = [...new Set(rows.map((row) => row.language))];
  return languages.map((language) => {
    const words = rows.filter((row) => row.language === language);
    const largest = Math.max(...words.map((row) => Math.abs(row[score])));
    const line = (colour) => (row) => [wordLink(row), bar(colour, (100 * Math.abs(row[score])) / largest), h("span", tenths(row[score]))];
    const end = ([side, name, colour]) =>
      h(
        "div",
        h("h3", languages.length > 1 ? `${name} · ${LANGUAGES[language]}` : name),
        h("div.bars", words.filter((row) => row.side === side).slice(0, lines / languages.length).map(line(colour))),
      );
    return h("div.pair", sides.map(end));
  });
}

// The text, with each of the spans {start, end, colour} marked. Offsets count code points, as Python's do.
export function marked(text, spans) {
  const characters = [...text];
  const pieces = [];
  let done = 0;
  for (const { start, end, colour = "", title = "" } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < done) continue;
    pieces.push(characters.slice(done, start).join(""), h(`mark.${colour}`, { title }, characters.slice(start, end).join("")));
    done = end;
  }
  return [pieces, characters.slice(done).join("")];
}

function spansOf(text, forms) {
  const escaped = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const matches = forms.length ? text.matchAll(new RegExp(`(?<!\\p{L})(?:${escaped.join("|")})(?!\\p{L})`, "gu")) : [];
  return [...matches].map((match) => {
    const start = [...text.slice(0, match.index)].length;
    return { start, end: start + [...match[0]].length };
  });
}

// A run-on sentence is cut down to what surrounds its marks.
function excerpt(text, spans) {
  const pieces = marked(text, spans).flat();
  if (pieces.length > 1) {
    pieces[0] = pieces[0].replace(/^.{40,}\s(.{120,})$/su, "… $1");
    pieces.push(pieces.pop().replace(/^(.{160,}?)\s.{40,}$/su, "$1 …"));
  }
  return pieces;
}

export function quote(row, spans = spansOf(row.text, row.forms)) {
  const facts = [row.stars ? `${+row.stars.toFixed(1)} ★` : row.label, row.item, day(row.day ?? row.date)];
  const block = h("blockquote", excerpt(row.text, spans), h("footer", facts.filter(Boolean).join(" · ")));
  block.dataset.tone = { praise: "positive", criticism: "negative" }[row.says] ?? row.label;
  return block;
}

export const quotesCard = (title, query, options) =>
  card({
    title,
    about: "The newest sentences first.",
    route: "quotes",
    query: { ...slice(), limit: 8, ...query },
    draw: (rows) => rows.map((row) => quote(row)),
    none: "No such sentence in these reviews.",
    paged: true,
    ...options,
  });

export function quotesLink(content, title, query) {
  const onclick = (event) => {
    event.preventDefault();
    showDialog(quotesCard(title, query));
  };
  return h("a", { href: "#", title: "Show the sentences", onclick }, content);
}

// What is said of an aspect, as a link to the sentences that say it.
export const opinionLink = (aspect, opinion, adjectives) =>
  adjectives.length > 0 &&
  quotesLink(
    chips(adjectives, opinion === "praise" ? "positive" : "negative"),
    `${opinion === "praise" ? "Praise" : "Criticism"} of “${aspect}”`,
    { word: aspect, opinion },
  );
