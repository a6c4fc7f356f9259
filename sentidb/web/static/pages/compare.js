import { card, empty } from "../cards.js";
import { day, h, hundredths, percent, signed, tone, whole } from "../dom.js";
import { filters, form, select, sliceFields } from "../forms.js";
import { bothEnds, figure, heading, meter, opinionLink, quotesLink, table } from "../parts.js";
import { SLICE, isSliced, pick, slice } from "../state.js";

const AGAINST = { others: "All other reviews", previous: "Previous period", slice: "Another slice" };
const CLEAR_Z = 1.96;
const SHOWN_Z = 1;

function nameOf({ item, since, until, label, where }) {
  const dates = since === until ? since : [since && `from ${since}`, until && `to ${until}`].filter(Boolean).join(" ");
  return [item, dates, label && `${label[0].toUpperCase()}${label.slice(1)} reviews`, where].filter(Boolean).join(", ") || "All reviews";
}

export function compare(corpus, state) {
  const against = state.against ?? "others";
  const chosen = against === "slice";
  const second = chosen ? pick(SLICE.map((name) => `against_${name}`)) : {};
  const query = { ...slice(), against, ...second };
  const names = [
    nameOf(state),
    chosen ? nameOf(Object.fromEntries(SLICE.map((name) => [name, state[`against_${name}`]]))) : AGAINST[against],
  ];
  const ready = against === "previous" ? state.since : chosen || isSliced();
  return [
    heading("Compare", ready ? `${names[0]}, against ${chosen ? names[1] : `${against === "previous" ? "the " : ""}${names[1].toLowerCase()}`}.` : "Two slices side by side."),
    filters(corpus),
    form([select("against", "Against", Object.entries(AGAINST)), chosen && sliceFields(corpus, "against_")], chosen && "Apply"),
    ready
      ? [sizes(query, names), aspects(query, names), words(query, names)]
      : empty(against === "previous" ? "Fill in From, and perhaps To." : "Choose an item, dates or a metadata value above."),
  ];
}

function sizes(query, names) {
  const side = (row, index) =>
    h(
      "div",
      h("h3", names[index], row.first_day && ` · ${day(row.first_day)} to ${day(row.last_day)}`),
      h(
        "div.figures",
        figure("Reviews", whole(row.reviews)),
        figure("Mean rating", row.stars ? `${hundredths(row.stars)} ★` : "–"),
        figure("Negative", percent(row.reviews ? row.negative / row.reviews : null)),
      ),
    );
  return card({ title: "Side by side", route: "compare-summary", query: { ...query, language: "" }, draw: (rows) => h("div.pair", rows.map(side)) });
}

function aspects(query, [a, b]) {
  const verdict = ({ z }) =>
    Math.abs(z) < CLEAR_Z ? h("span.muted", "may be chance") : h(`b.${tone(z)}`, z < 0 ? "▼ worse" : "▲ better");
  const list = (rows) =>
    table(rows, [
      ["Aspect", (row) => quotesLink(h("span.name", row.aspect), `Sentences about “${row.aspect}”`, { word: row.aspect, pos: "NOUN" })],
      [a, (row) => meter(row.sentiment_a)],
      [b, (row) => meter(row.sentiment_b)],
      ["Opinions", (row) => whole(row.praised_a + row.criticised_a), "number"],
      ["z", (row) => signed(row.z), "number"],
      ["", verdict],
      ["What they say", (row) => opinionLink(row.aspect, row.z < 0 ? "criticism" : "praise", (row.z < 0 ? row.criticism_a : row.praise_a).slice(0, 3))],
    ]);
  return card({
    title: "Worse and better",
    about: "The aspects whose sentiment differs most. Click the adjectives for the sentences.",
    route: "compare-aspects",
    query,
    none: "The two sides have no opinions on the same aspect.",
    draw: (rows) => {
      const shown = [...rows.filter((row) => row.z < -SHOWN_Z).slice(0, 6), ...rows.filter((row) => row.z > SHOWN_Z).slice(-6)];
      return shown.length ? list(shown) : empty("No aspect differs by more than chance would explain.");
    },
  });
}

const words = (query, [a, b]) =>
  card({
    title: "What sets them apart",
    about: "The nouns and adjectives that one side uses more than the other, by log-odds z.",
    route: "compare-words",
    query: { ...query, count: 12, pos: "ADJ,NOUN" },
    draw: (rows) => bothEnds(rows, "z", [["a", a, "accent"], ["b", b, "muted"]]),
  });
