import { calendar } from "../core/corpus.js";
import { action, h } from "../core/dom.js";
import { counted, percent, quoted, spelt, stars, whole } from "../core/formats.js";
import { SMALLEST_SIDE, latestPeriods, periodBefore } from "../core/periods.js";
import { failure, orMistake, rowsOf } from "../core/requests.js";
import { NO_SLICE, rivalsOf, sideNames, sliceName } from "../core/slices.js";
import { changed, link, prefixed, slice as sliceAt } from "../core/state.js";
import { card, empty } from "../parts/cards.js";
import { NO_DATES, noAnalysis } from "../parts/causes.js";
import { figure, figures, heading, tabs } from "../parts/layout.js";
import { CLEAR_Z, bothEnds } from "../parts/rankings.js";
import { OPINIONS, expressionChips, opinions, reviews, sentences } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { column, gauge, number } from "../parts/tables.js";

const AGAINST = { previous: "The time before", others: "The others", slice: "My choice" };
const VERDICTS = {
  worse: ["negative", "▼ Worse"],
  better: ["positive", "▲ Better"],
  unclear: ["muted", "May be chance"],
  "too few": ["muted", "Too few to tell"],
};
const COMPARED_ASPECTS = 60;

export const compare = {
  title: "Compare",
  sliced: true,
  async draw(view) {
    const { corpus, state, slice, size } = view;
    if (
      !corpus.size.first_day &&
      !corpus.named.length &&
      !corpus.fields.length &&
      corpus.unrated === corpus.reviews &&
      corpus.languages.length < 2
    ) {
      return [
        heading("Compare"),
        h(
          "section.card",
          empty("These reviews have no dates, items, ratings or other columns by which to divide them."),
        ),
      ];
    }
    const against = Object.hasOwn(AGAINST, state.against)
      ? state.against
      : rivalsOf(slice) || !size.first_day
        ? "others"
        : "previous";
    const { sides, cause } = await { previous: inTime, others: withOthers, slice: withChosen }[against](view);
    const names = sides && sideNames(...sides);
    if (names && against === "others") names[1] = "The others";
    const top = [
      heading(
        "Compare",
        names
          ? `${names[0]}, against ${names[1].replace(/^The others$/, "the others")}`
          : "Two sets of reviews side by side.",
      ),
      controls(view, against),
    ];
    if (!sides) return [top, h("section.card", empty(cause))];

    const common = { slice: sides[0], sliceName: sides.map(sliceName).join(" against ") };
    const query = { against: "slice", ...prefixed(sides[1], "against_") };
    const found = await orMistake(rowsOf("compare-summary", { ...sides[0], ...query }));
    if (found instanceof Error) {
      return [top, failure(found, null, action(changed(prefixed(NO_SLICE, "against_")), "Choose again", "button"))];
    }
    if (!found[1].reviews) {
      const way =
        against === "previous" &&
        action(changed({ since: null, until: null }), "Find dates that have reviews", "button");
      return [top, h("section.card", empty(`There are no reviews to compare with: ${sliceName(sides[1])}.`, way))];
    }
    const both = found.map((row, index) => ({
      key: row.side,
      name: names[index],
      slice: sides[index],
      size: row.reviews,
    }));
    return [top, sizes(both, common, query), aspects(view, both, common, query), words(view, both, common, query)];
  },
};

function controls({ corpus, slice }, against) {
  // A second choice starts with the first one's dates and ratings, so that like is compared with like.
  const start = prefixed(
    { since: slice.since, until: slice.until, stars: slice.stars, label: slice.label },
    "against_",
  );
  const way = ([key, text]) => [
    text,
    changed({ against: key, ...(key !== against && (key === "slice" ? start : prefixed(NO_SLICE, "against_"))) }),
    key === against,
  ];
  return h(
    "div.sides",
    sliceBar(corpus, { name: "These" }),
    tabs("Against", Object.entries(AGAINST).map(way)),
    against === "slice" && sliceBar(corpus, { name: "Those", prefix: "against_", withLanguage: false }),
  );
}

async function inTime({ slice, size }) {
  if (!size.first_day) return { cause: NO_DATES };
  const before = periodBefore(slice);
  const periods = before ? [{}, before] : latestPeriods(await calendar(slice));
  if (periods) return { sides: periods.map((period) => ({ ...slice, ...period })) };
  return {
    cause: [
      `${counted(size.reviews, "review")} cannot show a change: no recent period and the one before it both have ${SMALLEST_SIDE}.`,
      rivalsOf(slice) && action(changed({ against: "others" }), "Compare with the others", "button"),
    ],
  };
}

function withOthers({ corpus, slice }) {
  const rivals = rivalsOf(slice);
  if (rivals) return { sides: [slice, rivals] };
  const what = corpus.groupings.includes("item")
    ? "an item"
    : corpus.fields.length
      ? "a value of one of the file’s columns"
      : null;
  return {
    cause: what
      ? `Choose ${what} above, to set it against all the others.`
      : "This corpus has no items or other columns. Under “My choice”, pick the other side yourself.",
  };
}

function withChosen({ slice }) {
  const other = { ...sliceAt("against_"), language: slice.language };
  return sliceName(other) === sliceName(slice)
    ? { cause: "Both sides are the same reviews. Choose what tells them apart above." }
    : { sides: [slice, other] };
}

function sizes(both, common, query) {
  const negative = (row) => (row.unrated < row.reviews ? row.negative / (row.reviews - row.unrated) : null);
  const side = (row, index) => {
    const { name, slice } = both[index];
    return h(
      "div",
      h("h3", name),
      figures(
        figure("Reviews", whole(row.reviews), "", { target: reviews(name, slice, {}, { total: () => row.reviews }) }),
        row.stars &&
          figure("Mean rating", stars(row.stars), "", {
            target: reviews(name, slice, {}, { total: () => row.reviews }),
          }),
        negative(row) !== null &&
          figure("Negative", percent(negative(row)), "", {
            target:
              row.negative > 0 &&
              reviews("Negative reviews", { ...slice, label: "negative" }, {}, { total: () => row.negative }),
          }),
      ),
    );
  };
  return card({
    ...common,
    title: "Side by side",
    route: "compare-summary",
    query,
    columns: [
      column("Side", (row) => both.find(({ key }) => key === row.side).name),
      number("Reviews", "reviews"),
      number("Mean stars", "stars"),
      number("Share negative", negative),
      column("First day", "first_day"),
      column("Last day", "last_day"),
    ],
    draw: (rows) => h("div.pair", rows.map(side)),
  });
}

function aspects(view, both, common, query) {
  const side = ({ key, name, slice, size }) => {
    const show = (_, row) => {
      const shares = both.flatMap((each) => OPINIONS.map(({ count }) => row[`${count}_${each.key}`] / each.size));
      const line = ({ opinion, count, verb, colour }) => {
        const reviews = row[`${count}_${key}`];
        const text = `${percent(reviews / size)} ${verb} (${whole(reviews)})`;
        return gauge(
          reviews / size / Math.max(...shares),
          reviews ? action(opinions(row.aspect, opinion, slice), text) : text,
          colour,
        );
      };
      // What makes the difference: criticism on the worse side, and praise on the better.
      const worse = row.verdict === "worse" || (row.verdict !== "better" && row.change < 0);
      const opinion = worse === (key === "a") ? "criticism" : "praise";
      return h(
        "div.side",
        OPINIONS.map(line),
        expressionChips(row.aspect, opinion, slice, row[`${opinion}_${key}`].slice(0, 3)),
      );
    };
    return [
      column(name, () => size, { show, kind: "wide", csvName: `${name}: reviews` }),
      ...OPINIONS.flatMap(({ opinion, count, verb }) => [
        column(`${name}: reviews that ${verb}`, `${count}_${key}`, { only: "csv" }),
        column(`${name}: share that ${verb}`, (row) => row[`${count}_${key}`] / size, { only: "csv" }),
        column(`${name}: ${opinion}`, `${opinion}_${key}`, { only: "csv" }),
      ]),
    ];
  };
  const rank = ({ verdict }) => Object.keys(VERDICTS).indexOf(verdict);
  const isClear = ({ verdict }) => ["worse", "better"].includes(verdict);
  return card({
    ...common,
    title: "Worse and better",
    about: `How many of each side’s reviews criticise and praise an aspect. At most the ${COMPARED_ASPECTS} most mentioned are compared.`,
    route: "compare-aspects",
    query: { ...query, count: COMPARED_ASPECTS },
    choice: {
      key: "show",
      name: "Show",
      options: [
        ["clear", "Clear cases"],
        ["all", "All aspects"],
      ],
    },
    select: (rows, chosen) => (chosen === "all" ? rows.toSorted((a, b) => rank(a) - rank(b)) : rows.filter(isClear)),
    none: ({ rows }) =>
      noAnalysis(view) ??
      (rows.every(({ verdict }) => verdict === "too few")
        ? "There are too few opinions on any one aspect to tell a difference."
        : "No aspect differs by more than chance would explain."),
    columns: [
      column("Aspect", "aspect", { target: (row) => link("aspect", { aspect: row.aspect, ...both[0].slice }) }),
      column("Verdict", "verdict", {
        kind: "verdict",
        show: (verdict) => h(`b.${VERDICTS[verdict][0]}`, VERDICTS[verdict][1]),
      }),
      ...both.flatMap(side),
    ],
  });
}

function words(view, both, common, query) {
  const side = ({ key, name, slice }) => ({
    is: (row) => row.side === key,
    name,
    colour: key === "a" ? "accent" : "neutral",
    target: (row) =>
      sentences(
        quoted(spelt(row)),
        { ...slice, language: view.corpus.languages.length > 1 ? row.language : slice.language },
        { word: row.lemma, pos: row.pos },
      ),
  });
  return card({
    ...common,
    title: "What sets them apart",
    about: "The words that one side clearly uses more than the other. The longer the bar, the clearer.",
    route: "compare-words",
    query: { ...query, count: 10, pos: "ADJ,NOUN" },
    select: (rows) => rows.filter(({ z }) => Math.abs(z) >= CLEAR_Z),
    none: noAnalysis(view) ?? "Both sides use much the same words.",
    ...bothEnds(
      both.map(side),
      "z",
      both.map(({ key, name }) => number(`${name}: per 1,000 words`, `per_thousand_${key}`, { only: "csv" })),
    ),
  });
}
