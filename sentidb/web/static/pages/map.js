import { h } from "../core/dom.js";
import { WORD_CLASSES, capitalised, languageName, quoted, signed, spelt, wordClass } from "../core/formats.js";
import { card, empty } from "../parts/cards.js";
import { noContrast } from "../parts/causes.js";
import { chart } from "../parts/charts.js";
import { heading } from "../parts/layout.js";
import { bothEnds, wordPage } from "../parts/rankings.js";
import { matches } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { column, number } from "../parts/tables.js";

const MAPPED_WORDS = 1000;
const CLASSES = [
  ["", "All"],
  ...["ADJ", "NOUN", "VERB", "ADV"].map((tag) => [tag, `${capitalised(WORD_CLASSES[tag])}s`]),
];

export const map = {
  title: "Word map",
  sliced: true,
  draw(view) {
    const cause = noContrast(view);
    return [
      heading("Word map", "Which words belong to positive reviews and which to negative ones."),
      sliceBar(view.corpus),
      cause ? h("section.card", empty(cause)) : [wordMap(view), topWords(view)],
      phrases(view),
    ];
  },
};

const wordMap = ({ slice }) =>
  card({
    title: "The commonest words",
    about: "Click a word to open it. Grey words may lean by chance.",
    route: "word-map",
    slice,
    choice: { key: "pos", name: "Word class", options: CLASSES },
    query: (pos) => ({ pos }),
    first: MAPPED_WORDS,
    most: MAPPED_WORDS,
    paged: true,
    charted: true,
    columns: [
      column("Word", spelt, { target: wordPage }),
      column("Word class", (row) => wordClass(row.pos)),
      column("Language", (row) => languageName(row.language)),
      number("Reviews", "df"),
      number("Leaning", "leaning", { show: signed }),
      number("Log-odds z", "log_odds_z", { show: signed }),
    ],
    draw: (rows) => chart("word-map", rows, wordPage),
  });

const side = (label) => ({
  is: (row) => row.side === label,
  name: `In ${label} text`,
  colour: label,
  target: wordPage,
});

const topWords = ({ slice }) =>
  card({
    title: "The most telling words",
    about: "The longer the bar, the clearer the evidence. Below 2 it may be chance.",
    route: "words",
    slice,
    query: { count: 10 },
    ...bothEnds(["positive", "negative"].map(side), "log_odds_z", [number("Reviews", "df")]),
  });

const phrases = ({ slice, size }) =>
  card({
    title: "Frequent phrases",
    route: "phrases",
    slice,
    first: 8,
    paged: true,
    columns: [
      column("Phrase", "phrase", { target: ({ phrase }) => matches(quoted(phrase), slice, { query: `"${phrase}"` }) }),
      number("Uses", "uses"),
      size.positive && number("In positive text", "positive"),
      size.negative && number("In negative text", "negative"),
    ],
  });
