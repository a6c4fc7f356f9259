import { action, h } from "../core/dom.js";
import {
  capitalised,
  counted,
  day,
  hundredths,
  languageName,
  listed,
  moment,
  percent,
  stars,
  whole,
} from "../core/formats.js";
import { periodName } from "../core/periods.js";
import { address, filled, rowsOf } from "../core/requests.js";
import { rivalsOf } from "../core/slices.js";
import { link } from "../core/state.js";
import { card, empty, note } from "../parts/cards.js";
import { noAnalysis } from "../parts/causes.js";
import { chart } from "../parts/charts.js";
import { figure, figures, heading } from "../parts/layout.js";
import { newsCard } from "../parts/news.js";
import { expressionChips, opinions, reviews } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { column, number } from "../parts/tables.js";
import { trendCard } from "../parts/trends.js";

const FEWEST_VOICES = 5;
const RANKED_ASPECTS = 100;

export const findings = {
  title: "Findings",
  sliced: true,
  draw(view) {
    const { corpus, slice, size } = view;
    const dates = size.first_day && `, from ${day(size.first_day)} to ${day(size.last_day)}`;
    const unread = noAnalysis(view);
    return [
      heading(
        slice.item?.length === 1 ? slice.item[0] : corpus.name,
        `${counted(size.reviews, "review")}${dates || ""}`,
        size.first_day && action(link("compare", { against: "previous" }), "What got worse?", "button"),
        rivalsOf(slice) && action(link("compare", { against: "others" }), "What sets it apart?", "button"),
        action(address("report", slice), "Open the report", "primary", { target: "_blank" }),
      ),
      sliceBar(corpus),
      size.unrated < size.reviews && totals(view),
      !unread && leftOut(view),
      unread
        ? h("section.card", empty(unread))
        : [costs(view), ranked(view, "praise", { title: "What people love" }), newsCard(view)],
      h(
        "div.beside",
        ratings(view),
        !unread && filled("div.later.third", async () => (await hasCosts(view)) && complaints(view)),
      ),
      lastLoad(),
    ];
  },
};

function totals({ corpus, slice, size }) {
  const rated = size.reviews - size.unrated;
  const part = (label) =>
    figure(capitalised(label), percent(size[label] / rated), counted(size[label], "review"), {
      colour: label,
      target:
        size[label] > 0 &&
        reviews(`${capitalised(label)} reviews`, { ...slice, label }, {}, { total: () => size[label] }),
    });
  const all = reviews("Reviews", slice, {}, { total: () => size.reviews });
  return [
    figures(
      size.stars &&
        figure("Mean rating", stars(size.stars), size.unrated ? `${whole(size.unrated)} have no rating` : "out of 5", {
          target: all,
        }),
      ["positive", "neutral", "negative"].map(part),
    ),
    corpus.model_labelled > 0 &&
      note(`${counted(corpus.model_labelled, "review")} of this corpus came without a rating, and are model-labelled.`),
  ];
}

// A few strays are not worth a sentence.
const leftOut = ({ corpus, slice }) =>
  !slice.language &&
  corpus.unanalysed >= corpus.reviews / 100 &&
  note(
    `Only ${listed(corpus.analysed.map(languageName))} are read. That leaves out the text, but not the ratings, of ${counted(corpus.unanalysed, "review")} in this corpus.`,
  );

const aspectPage = ({ aspect }) => link("aspect", { aspect });

const clear = (drivers) => drivers.filter((row) => row.stars_lost_low > 0 && row.complaints >= FEWEST_VOICES);
const hasCosts = async ({ slice, size }) => Boolean(size.stars) && clear(await rowsOf("drivers", slice)).length > 0;
const complaints = (view, remark) => ranked(view, "criticism", { title: "What people complain about", remark });

// What complaints cost, or where the ratings cannot tell that, how common they are.
function costs(view) {
  const { slice, size } = view;
  const lead = ({ aspect, complaints, stars_lost }) => {
    const gain = `. Without that, the rating might be ${stars_lost.toFixed(stars_lost < 0.05 ? 3 : 2)} ★ higher.`;
    return h(
      "p.lead",
      action(opinions(aspect, "criticism", slice), counted(complaints, "review")),
      " criticise ",
      h("b", aspect),
      gain,
    );
  };
  return filled("div.later.third", async () => {
    if (!(await hasCosts(view)))
      return complaints(
        view,
        size.stars
          ? "The ratings are too few or too alike to show what these cost."
          : "Without stars, there is no telling what these cost.",
      );
    return card({
      title: "What costs stars",
      route: "drivers",
      slice,
      width: "third",
      select: clear,
      first: 8,
      charted: true,
      columns: [
        column("Aspect", "aspect", { target: aspectPage }),
        number("Complaints", "complaints", { target: (row) => opinions(row.aspect, "criticism", slice) }),
        number("Stars lost", "stars_lost", { show: hundredths }),
        number("At least", "stars_lost_low", { only: "csv" }),
        number("At most", "stars_lost_high", { only: "csv" }),
      ],
      draw: (rows) => [
        lead(rows[0]),
        chart("drivers", rows, aspectPage),
        note(
          "These complaints go with lower ratings, which does not prove that they cause them. The thin lines show the likely range.",
        ),
      ],
    });
  });
}

function ranked({ slice }, opinion, { title, remark }) {
  const [count, other] = opinion === "praise" ? ["praised", "criticised"] : ["criticised", "praised"];
  const target = (row) => opinions(row.aspect, opinion, slice);
  const entry = (row) =>
    h(
      "li",
      h("div.line", action(aspectPage(row), row.aspect), action(target(row), counted(row[count], "review"))),
      expressionChips(row.aspect, opinion, slice, row[opinion].slice(0, 3)),
    );
  return card({
    title,
    about: remark,
    route: "aspects",
    slice,
    query: { count: RANKED_ASPECTS },
    width: "third",
    // What is criticised more often than praised is not loved, but a complaint is one however much praise there is.
    select: (rows) =>
      rows
        .filter((row) => row[count] > (opinion === "praise" ? row[other] : 0))
        .toSorted((a, b) => b[count] - a[count]),
    first: 5,
    total: (answer, rows) => (answer.cut ? null : rows.length),
    none:
      opinion === "praise"
        ? "Nothing is praised more often than it is criticised."
        : "These reviews criticise nothing by name.",
    columns: [
      column("Aspect", "aspect"),
      number(`Reviews with ${opinion}`, count),
      column(`${capitalised(count)} as`, opinion),
    ],
    draw: (rows) => h("ul.entries", rows.map(entry)),
  });
}

const ratings = (view) =>
  trendCard(view, {
    title: view.size.stars ? "Ratings over time" : "Reviews over time",
    about: `Click a period to read its reviews.${view.size.stars ? " A hollow dot rests on only a few." : ""}`,
    columns: [
      view.size.stars && number("Mean stars", "stars", { show: hundredths }),
      ...["positive", "neutral", "negative"].map((label) => view.size[label] && number(capitalised(label), label)),
    ],
    behind: (slice, row) => reviews(`Reviews of ${periodName(slice)}`, slice, {}, { total: () => row.reviews }),
  });

const lastLoad = () =>
  filled("p.note", async () => {
    const [load] = await rowsOf("loads", { limit: 1 });
    if (!load) return null;
    const file = load.file.split(/[\\/]/).at(-1);
    if (!load.finished_at) return `The load of ${file}, begun on ${moment(load.started_at)}, has not finished.`;
    return `Last loaded on ${moment(load.finished_at)} from ${file}: ${whole(load.added)} added, ${whole(load.already_present)} already present, ${whole(load.set_aside)} set aside.`;
  });
