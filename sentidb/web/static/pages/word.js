import { action, h } from "../core/dom.js";
import {
  capitalised,
  counted,
  languageName,
  percent,
  quoted,
  signed,
  spelt,
  tone,
  whole,
  wordClass,
} from "../core/formats.js";
import { rowsOf, unlessMissing } from "../core/requests.js";
import { link } from "../core/state.js";
import { card, empty, note } from "../parts/cards.js";
import { noAnalysis, noContrast } from "../parts/causes.js";
import { addressForm, input } from "../parts/forms.js";
import { figure, figures, heading } from "../parts/layout.js";
import { outOfDate, polarityCard } from "../parts/polarity.js";
import { CLEAR_Z, wordPage } from "../parts/rankings.js";
import { matches, searchFor, sentences, sentencesCard } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { chip, column, meter, number } from "../parts/tables.js";
import { trendCard } from "../parts/trends.js";

export const word = {
  title: "Word",
  sliced: true,
  async draw(view) {
    const { corpus, state, slice } = view;
    // A link names the word class and language that it meant. A new word, or a chosen language, outranks that.
    const forget = (values) => (values.get("word") === state.word ? {} : { pos: null, in: null });
    const controls = [
      addressForm(input("word", "Look up a word", { required: true, type: "search" }, "wide"), "Look up", forget),
      sliceBar(corpus),
    ];
    if (!state.word)
      return [heading("Word", "How one word is used, what it goes with, and what the lexicon says of it."), controls];

    const meant =
      !slice.language || !state.in || slice.language === state.in
        ? { pos: state.pos, language: slice.language ?? state.in }
        : {};
    const asked = { ...slice, word: state.word, ...meant };
    const [found, all, versions] = await Promise.all([
      unlessMissing(rowsOf("word", asked)),
      unlessMissing(rowsOf("word", { ...slice, word: state.word })),
      rowsOf("lexicon-versions"),
    ]);
    if (!found)
      return [
        heading(state.word),
        controls,
        missing(view),
        versions.length > 0 && polarityCard(corpus, { word: state.word, language: slice.language }),
      ];

    // Without positive or negative uses there are no scores, but there may be a trend and sentences.
    const [main] = found;
    const query = main ? { word: main.lemma, pos: main.pos, language: main.language } : { word: state.word, ...meant };
    const own = {
      ...view,
      slice: { ...slice, language: corpus.languages.length > 1 ? (query.language ?? slice.language) : slice.language },
    };
    const namesakes = (all ?? []).filter(
      (row) => main && (row.pos !== main.pos || row.language !== main.language) && row.df >= main.df / 50,
    );
    const name = main ? spelt(main) : state.word;
    const paired = ["ADJ", "NOUN"].includes(query.pos) && !noContrast(view);
    return [
      heading(
        name,
        main && `${capitalised(wordClass(main.pos))}, ${languageName(main.language)}`,
        query.pos === "NOUN" && action(link("aspect", { aspect: query.word }), "What is said of it", "button"),
      ),
      controls,
      namesakes.length > 0 &&
        h(
          "div.chips",
          h("span.muted", "Also used as"),
          namesakes.map((other) =>
            chip(
              `${wordClass(other.pos)}, ${languageName(other.language)}: ${counted(other.df, "review")}`,
              "",
              wordPage(other),
            ),
          ),
        ),
      outOfDate(corpus, versions),
      scores(own, name, query, versions.length ? "half" : ""),
      versions.length > 0 && polarityCard(corpus, query, { width: "half" }),
      trend(own, name, query),
      paired && pairs(own, query),
      sentencesCard({ title: "Sentences", slice: own.slice, query, first: 5, width: paired ? "half" : "" }),
    ];
  },
};

function missing(view) {
  const { word, language } = view.state;
  const cause = [
    `No review${language ? ` in ${languageName(language)}` : ""} has the word ${quoted(word)}.`,
    action(link("search", { query: word }), "Try Search", "button"),
  ];
  return h("section.card", empty(noAnalysis(view) ?? cause));
}

function scores(view, name, query, width) {
  const uses = (row, label) =>
    figure(`In ${label} text`, whole(row[`df_${label}`]), "reviews", {
      colour: label,
      target:
        row[`df_${label}`] > 0 &&
        matches(`${quoted(name)} in ${label} text`, view.slice, { query: searchFor(row) }, label),
    });
  const leaning = ({ log_odds_z: z }) =>
    Math.abs(z) < CLEAR_Z ? "It does not clearly lean either way." : `It is typical of ${tone(z)} text.`;
  const negated = (row) => (row.negated_positive + row.negated_negative) / (row.tf_positive + row.tf_negative);
  const measures = [
    number("Log-odds z", "log_odds_z"),
    number("PMI with positive", "pmi_positive"),
    number("PMI with negative", "pmi_negative"),
    number("Delta tf-idf", "delta_tfidf"),
  ];
  return card({
    title: "Which way it leans",
    route: "word",
    slice: view.slice,
    query,
    width,
    select: (rows) => (noContrast(view) ? [] : rows.slice(0, 1)),
    none: noContrast(view) ?? "No positive or negative review here uses it.",
    columns: [
      column("Word", spelt),
      number("Reviews with it in positive text", "df_positive"),
      number("Reviews with it in negative text", "df_negative"),
      number("Share negated", negated),
      ...measures,
    ],
    draw: ([row]) => [
      h("p.lead", leaning(row)),
      figures(uses(row, "positive"), uses(row, "negative"), figure("Negated", percent(negated(row)), "of its uses")),
      note(measures.map((measure) => `${measure.name} ${signed(measure.plain(row))}`).join(" · ")),
    ],
  });
}

const trend = (view, name, query) =>
  trendCard(view, {
    title: "Over time",
    about: "The share of reviews that use it. The band shows how sure that is.",
    query,
    columns: [number("Use it", "mentions"), number("Share", "share", { show: percent })],
    behind: (slice) => sentences(quoted(name), slice, query),
  });

function pairs({ slice }, query) {
  const ofAdjective = query.pos === "ADJ";
  const noun = (row) => spelt({ ...row, lemma: row.noun, pos: "NOUN" });
  const leaning = (row) => (row.cmi_positive === null ? null : row.cmi_positive - row.cmi_negative);
  const uses = (row) => row.sentences_positive + row.sentences_negative;
  const target = (row) =>
    sentences(`${quoted(row.adjective)} with ${quoted(noun(row))}`, slice, {
      word: row.noun,
      adjective: row.adjective,
    });
  return card({
    title: ofAdjective ? "With which nouns" : "With which adjectives",
    about: "The commonest first, with their sentences in positive and in negative text.",
    route: "pairs",
    slice,
    query: { ...query, count: 10_000 },
    width: "half",
    select: (rows) => rows.toSorted((a, b) => uses(b) - uses(a)),
    first: 12,
    none: `It goes with no ${ofAdjective ? "noun" : "adjective"} here.`,
    columns: (rows) => {
      const largest = Math.max(1, ...rows.map((row) => Math.abs(leaning(row))));
      return [
        column(ofAdjective ? "Noun" : "Adjective", ofAdjective ? noun : "adjective", { target }),
        number("Positive", "sentences_positive"),
        number("Negative", "sentences_negative"),
        number("Negated", "negated"),
        column("Leaning", leaning, { show: (value) => meter(value, largest) }),
      ];
    },
  });
}
