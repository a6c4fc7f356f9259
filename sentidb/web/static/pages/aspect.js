import { calendar } from "../core/corpus.js";
import { action, h } from "../core/dom.js";
import { capitalised, counted, percent, quoted, whole } from "../core/formats.js";
import { rowsOf } from "../core/requests.js";
import { fieldName, withValues } from "../core/slices.js";
import { changed, link } from "../core/state.js";
import { card, empty } from "../parts/cards.js";
import { clearFilters, noAnalysis } from "../parts/causes.js";
import { addressForm, input } from "../parts/forms.js";
import { figure, figures, heading, tabs } from "../parts/layout.js";
import { OPINIONS, expressionChips, opinions, sentencesCard } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { column, gauge, meter, number } from "../parts/tables.js";
import { trendCard } from "../parts/trends.js";

export const aspect = {
  title: "Aspects",
  sliced: true,
  async draw(view) {
    const { corpus, state, slice, size } = view;
    if (!state.aspect)
      return [
        heading("Aspects", "What reviewers talk about, and what they say of it."),
        lookUp(),
        sliceBar(corpus),
        list(view),
      ];
    const [said, topics] = await Promise.all([
      rowsOf("expressions", { ...slice, about: state.aspect }),
      rowsOf("topics"),
      calendar(slice), // for the trend, which can then begin at once
    ]);
    if (!said.length) {
      const ways = h(
        "div.row",
        action(link("search", { query: state.aspect }), "Try Search", "button"),
        size.reviews < corpus.reviews && clearFilters(),
      );
      return [
        heading(state.aspect),
        lookUp(),
        sliceBar(corpus),
        h(
          "section.card",
          empty(noAnalysis(view) ?? [`None of these reviews praises or criticises ${quoted(state.aspect)}.`, ways]),
        ),
      ];
    }
    const name = said[0].aspect;
    const followed = OPINIONS.find(({ opinion }) => opinion === state.opinion) ?? OPINIONS[0];
    const members = topics.find(({ topic }) => topic === name)?.nouns;
    const side = ({ opinion, verb, colour }) => {
      const count = said.find(({ says }) => says === opinion)?.out_of ?? 0;
      return figure(`${capitalised(verb)} it`, whole(count), `${percent(count / size.reviews)} of the reviews`, {
        colour,
        target: count > 0 && opinions(name, opinion, slice),
      });
    };
    const actions = [
      action(opinions(name, null, slice), "All its sentences", "button"),
      action(link("aspect"), "All aspects", "button"),
    ];
    return [
      heading(
        capitalised(name),
        `What ${counted(size.reviews, "review")} say of ${members ? `this topic: ${members.join(", ")}` : "it"}`,
        actions,
      ),
      sliceBar(corpus),
      figures(OPINIONS.map(side)),
      OPINIONS.map((each) => expressions(view, name, each)),
      (size.first_day || corpus.groupings.length > 0) &&
        tabs(
          "Show",
          OPINIONS.map(({ opinion }) => [capitalised(opinion), changed({ opinion }), opinion === followed.opinion]),
        ),
      trend(view, name, followed),
      breakdown(view, name, followed),
      OPINIONS.map(({ opinion }) =>
        sentencesCard({
          title: `The latest ${opinion}`,
          about: null,
          slice,
          query: { word: name, opinion },
          first: 4,
          width: "half",
          none: `There is no ${opinion} of it.`,
        }),
      ),
    ];
  },
};

const lookUp = () =>
  addressForm(input("aspect", "Look up an aspect", { required: true, type: "search" }, "wide"), "Look up");

function list(view) {
  const { slice } = view;
  const count = ({ opinion, count }) =>
    number(`${capitalised(count)} in`, count, {
      target: (row) => row[count] > 0 && opinions(row.aspect, opinion, slice),
    });
  const said = ({ opinion, count }) =>
    column(`${capitalised(count)} as`, opinion, {
      show: (all, row) => expressionChips(row.aspect, opinion, slice, all.slice(0, 3)),
    });
  return card({
    title: "The most mentioned",
    about:
      "With the reviews that criticise and that praise each. Sentiment runs from −1, all criticism, to +1, all praise.",
    route: "aspects",
    slice,
    first: 20,
    paged: true,
    none: noAnalysis(view),
    columns: [
      column("Aspect", "aspect", { target: (row) => link("aspect", { aspect: row.aspect }) }),
      column("Sentiment", "sentiment", { show: (value) => meter(value) }),
      ...OPINIONS.map(count),
      ...OPINIONS.map(said),
    ],
  });
}

const expressions = ({ slice, state }, name, { opinion, count, colour }) =>
  card({
    title: `How it is ${count}`,
    route: "expressions",
    slice,
    query: { about: state.aspect },
    width: "half",
    select: (rows) => rows.filter((row) => row.says === opinion),
    first: 8,
    none: `There is no ${opinion} of it.`,
    columns: (rows) => {
      const target = (row) => opinions(name, opinion, slice, row.expression);
      return [
        column("Expression", "expression", { target }),
        column("Reviews", "reviews", {
          show: (reviews) => gauge(reviews / Math.max(5, rows[0].reviews), whole(reviews), colour),
        }),
      ];
    },
  });

const trend = (view, name, { opinion, verb }) =>
  trendCard(view, {
    title: `${capitalised(opinion)} over time`,
    about: `The share of reviews that ${verb} it.`,
    query: { word: name, opinion },
    columns: [number(`${capitalised(verb)} it`, "mentions"), number("Share", "share", { show: percent })],
    behind: (slice) => opinions(name, opinion, slice),
  });

const FEWEST_REVIEWS = 10;
const isLarge = (row) => row.reviews >= FEWEST_REVIEWS;

function breakdown({ corpus, slice }, name, { opinion, verb, count, colour }) {
  if (!corpus.groupings.length) return null;
  return card({
    title: `Where it is ${count} most`,
    about: `The clearest cases first, and those with under ${FEWEST_REVIEWS} reviews last.`,
    route: "trend",
    slice,
    choice: { key: "by", name: "Break down by", options: corpus.groupings.map((field) => [field, fieldName(field)]) },
    query: (field) => ({ word: name, opinion, by: field === "item" ? field : `metadata.${field}` }),
    select: (rows) =>
      rows
        .filter((row) => row.place !== null)
        .toSorted((a, b) => isLarge(b) - isLarge(a) || b.share_low - a.share_low || b.reviews - a.reviews),
    first: 8,
    columns: (rows, field) => {
      const part = (row) => withValues(slice, field, [row.place]);
      const largest = Math.max(...rows.filter(isLarge).map((row) => row.share), 0) || 1;
      return [
        column(fieldName(field), "place", { target: (row) => changed(part(row)) }),
        number("Reviews", "reviews"),
        number(`${capitalised(verb)} it`, "mentions", {
          target: (row) => row.mentions > 0 && opinions(name, opinion, part(row)),
        }),
        column("Share", "share", { show: (share) => gauge(Math.min(1, share / largest), percent(share), colour) }),
      ];
    },
  });
}
