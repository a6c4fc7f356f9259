import { card, empty, failure } from "../cards.js";
import { chart, colour, column, stepFor, timeAxis } from "../charts.js";
import { day, h, hundredths, moment, percent, spelt, whole } from "../dom.js";
import { filters } from "../forms.js";
import { bothEnds, chips, figure, heading, meter, opinionLink, quotesLink, table, wordLink } from "../parts.js";
import { address, ask, isSliced, link, reviews, slice } from "../state.js";

export async function overview(corpus, state) {
  const title = state.item ? `${state.item} in ${state.corpus}` : state.corpus;
  const size = await ask(address("summary", reviews())).then(({ rows }) => rows[0], (error) => error);
  if (!size.reviews) {
    const reason = size instanceof Error ? failure(size) : empty("No review meets these conditions.");
    return [heading(title), filters(corpus), reason];
  }
  const dates = size.first_day && `Reviews from ${day(size.first_day)} to ${day(size.last_day)}`;
  return [
    heading(title, dates, questions(size)),
    filters(corpus),
    figures(size),
    ratings(size),
    words(size),
    aspects(),
    flips(state),
    phrases(),
    activity(),
  ];
}

function questions({ last_day }) {
  // The latest quarter that is at least half over.
  const middle = new Date(new Date(last_day) - 45 * 86_400_000);
  const quarter = last_day && `${middle.getUTCFullYear()}-Q${Math.floor(middle.getUTCMonth() / 3) + 1}`;
  return [
    quarter && h("a.button", { href: link("compare", { since: quarter, until: quarter, against: "previous" }) }, "What got worse since last quarter?"),
    isSliced() && h("a.button", { href: link("compare") }, "What sets it apart?"),
  ];
}

const counted = (reviews) => `${whole(reviews)} ${reviews === 1 ? "review" : "reviews"}`;

function figures({ reviews: all, stars, positive, negative, neutral, unrated }) {
  return h(
    "div.figures",
    figure("Reviews", whole(all), `${whole(neutral)} neutral, ${whole(unrated)} unrated`),
    figure("Mean rating", stars ? `${hundredths(stars)} ★` : "–", "on a scale of 1 to 5"),
    figure("Positive", percent(positive / all), counted(positive), "positive"),
    figure("Negative", percent(negative / all), counted(negative), "negative"),
  );
}

function ratings(size) {
  const by = stepFor(size);
  const draw = (rows) => {
    const x = column(rows, "start");
    const enough = Math.max(...column(rows, "reviews")) / 20;
    const labels = ["negative", "neutral", "positive", "unrated"].filter((label) => size[label]);
    const bars = labels.map((name) => ({ type: "bar", name, x, y: column(rows, name), marker: { color: colour(name) || colour("line") } }));
    const stars = { name: "mean stars", x, y: rows.map((row) => (row.reviews >= enough ? row.stars : null)), connectgaps: true, yaxis: "y2", mode: rows.length > 12 ? "lines" : "lines+markers", yhoverformat: ".2f", line: { color: colour("ink"), width: 2 } };
    const yaxis2 = { domain: [0.7, 0.96], ticksuffix: " ★", gridcolor: colour("line"), nticks: 4, automargin: true, fixedrange: true };
    const layout = { barmode: "stack", hovermode: "x unified", height: 300, xaxis: timeAxis(x, by) };
    return size.stars ? chart([...bars, stars], { ...layout, yaxis: { domain: [0, 0.63] }, yaxis2 }) : chart(bars, layout);
  };
  return size.first_day && card({ title: "Ratings over time", about: `Mean stars and reviews per ${by}.`, route: "trend", query: { ...slice(), by }, draw, half: true });
}

function words(size) {
  const sides = [["positive", "Positive", "positive"], ["negative", "Negative", "negative"]];
  return card({
    title: "Top words",
    about: "Most typical of positive and of negative reviews, by log-odds z.",
    route: "words",
    query: { ...slice(), count: 10 },
    draw: (rows) => bothEnds(rows, "log_odds_z", sides, 10),
    none: "Scores need both positive and negative reviews.",
    half: size.first_day,
  });
}

const aspects = () =>
  card({
    title: "Aspects",
    about: "What reviewers talk about, and what they say of it. Click the adjectives for the sentences.",
    route: "aspects",
    query: { ...slice(), limit: 10 },
    paged: true,
    draw: (rows) =>
      table(rows, [
        ["Aspect", (row) => quotesLink(h("span.name", row.aspect), `Sentences about “${row.aspect}”`, { word: row.aspect, pos: "NOUN" })],
        ["Mentions", (row) => whole(row.mentions), "number"],
        ["Sentiment", (row) => meter(row.sentiment)],
        ["Praised as", (row) => opinionLink(row.aspect, "praise", row.praise.slice(0, 3))],
        ["Criticised as", (row) => opinionLink(row.aspect, "criticism", row.criticism.slice(0, 3))],
      ]),
  });

function flips({ language }) {
  const nouns = (side) => (row) => chips(row[`${side}_with`].slice(0, 2).map((lemma) => spelt({ ...row, lemma, pos: "NOUN" })), side);
  return card({
    title: "It depends on the noun",
    about: "Adjectives that change sides, in the whole corpus.",
    route: "flips",
    query: { language, limit: 8 },
    paged: true,
    half: true,
    none: "No adjective clearly changes sides.",
    draw: (rows) =>
      table(rows, [
        ["Adjective", (row) => wordLink({ ...row, lemma: row.adjective, pos: "ADJ" })],
        ["Positive with", nouns("positive")],
        ["Negative with", nouns("negative")],
      ]),
  });
}

const phrases = () =>
  card({
    title: "Frequent phrases",
    about: "Uses in positive and in negative reviews.",
    route: "phrases",
    query: { ...slice(), limit: 8, sample: 1000 },
    paged: true,
    half: true,
    draw: (rows) => [
      table(rows, [
        ["Phrase", (row) => row.phrase],
        ["Uses", (row) => whole(row.uses), "number"],
        ["Positive", (row) => whole(row.positive), "number"],
        ["Negative", (row) => whole(row.negative), "number"],
      ]),
      h("p.note", `Counted on ${whole(rows[0].counted)} reviews.`),
    ],
  });

const activity = () => [
  card({
    title: "Last load",
    route: "loads",
    query: { limit: 1 },
    half: true,
    draw: ([load]) => [
      h("p", h("b", load.finished_at ? moment(load.finished_at) : `Unfinished, begun ${moment(load.started_at)}`), ` · ${load.file.split(/[\\/]/).at(-1)}`),
      h("p.muted", `${whole(load.added)} added, ${whole(load.already_present)} already present, ${whole(load.set_aside)} set aside`),
    ],
  }),
  card({
    title: "Last recomputation",
    route: "lexicon-versions",
    half: true,
    none: "No lexicon has been computed yet.",
    draw: (rows) => {
      const { created_at, version, learned, shifted, changes_since } = rows.at(-1);
      return [
        h("p", h("b", moment(created_at)), " · ", h("a", { href: link("lexicon") }, `version ${version}`)),
        h("p.muted", `${whole(learned)} words learned, ${whole(shifted)} shifted`, changes_since > 0 && "; the reviews have changed since"),
      ];
    },
  }),
];
