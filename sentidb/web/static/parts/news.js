// The card of what has risen lately, with the ways to look for that.

import { action, h } from "../core/dom.js";
import { counted, percent, quoted, whole } from "../core/formats.js";
import { daysBetween, periodFrom, periodName } from "../core/periods.js";
import { fieldName } from "../core/slices.js";
import { card, empty, panel } from "./cards.js";
import { NO_DATES } from "./causes.js";
import { reviews } from "./sentences.js";
import { column, number } from "./tables.js";

// So many ids fit into an address.
const MOST_IDS = 300;
// In more reviews, a scan of every word and phrase would keep the first screen waiting.
const MOST_REVIEWS_FOR_WORDS = 3000;

// Each way's name in the address, its text, and what it asks.
function waysToScan({ corpus, slice, size }) {
  const only_complaints = size.reviews > MOST_REVIEWS_FOR_WORDS;
  const ways = [
    ...["week", "month", "quarter"].map((by) => [by, `By ${by}`, { by, only_complaints }]),
    only_complaints && ["words", "By month, any word", { by: "month" }],
    corpus.named.includes("item") &&
      slice.item?.length !== 1 && [
        "each-item",
        "By month, each item",
        { by: "month", each_item: true, only_complaints },
      ],
    ...corpus.named.map((field) => [`.${field}`, `By ${fieldName(field).toLowerCase()}`, { field, only_complaints }]),
  ];
  return new Map(ways.filter(Boolean).map(([key, text, query]) => [key, { text, query }]));
}

const what = (row) => `${row.kind === "complaint" ? "Complaints about" : "Mentions of"} ${quoted(row.about)}`;
const place = (row, { by }) =>
  [row.item, by ? periodName(periodFrom(row.place, by)) : row.place].filter(Boolean).join(", ");

function entry(row, where, slice) {
  const behind = reviews(
    `${what(row)}: ${where}`,
    slice,
    { review_ids: row.review_ids.slice(0, MOST_IDS) },
    { total: () => row.reviews, most: MOST_IDS },
  );
  const before = `${row.share_before ? percent(row.share_before) : "none"} ${row.compared_with === "earlier" ? "before" : "elsewhere"}`;
  const figures = `${where}: ${whole(row.reviews)} of ${counted(row.reviews_in_place, "review")} (${percent(row.share)}), against ${before}.`;
  return h("li", action(behind, what(row)), h("small", figures), row.quote && h("q", row.quote));
}

export function newsCard(view) {
  const { slice, size } = view;
  const frame = { title: "What is new", width: "third" };
  if (!size.first_day) return panel(frame, empty(NO_DATES));
  const ways = waysToScan(view);
  const query = (way) => ways.get(way).query;
  // As in the report: a few months leave little to compare one with.
  const initial = daysBetween(size.first_day, size.last_day) < 100 && !slice.since ? "week" : "month";
  return card({
    ...frame,
    route: "emerging",
    slice,
    choice: {
      key: "news",
      name: "Look for what is new",
      options: [...ways].map(([key, { text }]) => [key, text]),
      asList: true,
      initial,
    },
    query,
    select: (rows, way) => (query(way).by ? rows.toSorted((a, b) => b.place.localeCompare(a.place)) : rows),
    first: 3,
    none: (_, way) =>
      `No complaint${query(way).only_complaints ? "" : " or word"} has suddenly risen by more than chance would explain.`,
    columns: (_, way) => [
      column("What", what),
      column("Where", (row) => place(row, query(way))),
      number("Reviews", "reviews"),
      number("Share", "share"),
      number("Share before", "share_before"),
      column("Example", "quote"),
    ],
    draw: (rows, { chosen }) =>
      h(
        "ul.entries",
        rows.map((row) => entry(row, place(row, query(chosen)), slice)),
      ),
  });
}
