import { card, empty, failure } from "../cards.js";
import { chart, colour, column, stepFor, timeAxis } from "../charts.js";
import { LANGUAGES, WORD_CLASSES, h, percent, signed, spelt, tone, whole } from "../dom.js";
import { filters, input } from "../forms.js";
import { figure, heading, meter, quotesCard, quotesLink, table, wordLink } from "../parts.js";
import { address, ask, reviews, slice } from "../state.js";

export async function word(corpus, state) {
  // A new word is looked up in any word class and language.
  const fields = filters(corpus, input("word", "Word", { required: true, placeholder: "Any form of it" }, "wide"));
  const forget = () => fields.append(...["pos", "in"].map((name) => h("input", { type: "hidden", name })));
  fields.elements.word.addEventListener("input", forget, { once: true });
  if (!state.word) return [heading("Word", "One word's scores, nouns, trend and quotes."), fields, empty("Type a word, or click one in the word map.")];

  const query = { ...slice(), word: state.word, pos: state.pos, language: state.in ?? state.language };
  const answers = await Promise.all([ask(address("word", query)), ask(address("summary", reviews()))]).catch((error) => error);
  if (answers instanceof Error) return [heading(state.word), fields, failure(answers)];
  const [[main], [size]] = column(answers, "rows");
  // Without positive or negative uses there are no scores, but there may be a trend and quotes.
  if (main) Object.assign(query, { word: main.lemma, pos: main.pos, language: main.language });
  const paired = ["ADJ", "NOUN"].includes(query.pos);
  return [
    heading(main ? spelt(main) : state.word, main && `${WORD_CLASSES[main.pos] ?? main.pos}, ${LANGUAGES[main.language]}`),
    fields,
    scores(query, answers[0].rows.slice(1).filter((row) => row.df >= main.df / 50)),
    paired && pairs(query, size.first_day),
    size.first_day && trend(query, stepFor(size), paired),
    query.pos === "NOUN" &&
      ["Praise", "Criticism"].map((name) => quotesCard(name, { ...query, opinion: name.toLowerCase(), limit: 4 }, { half: true })),
    quotesCard("Quotes", query),
  ];
}

const scores = (query, namesakes) =>
  card({
    title: "Scores",
    route: "word",
    query,
    none: "It occurs in no positive or negative review here.",
    draw: ([row]) => [
      h(
        "div.figures",
        figure("Log-odds z", signed(row.log_odds_z), "beyond ±2 is hardly chance", tone(row.log_odds_z)),
        figure("Reviews", whole(row.df), `${whole(row.df_positive)} positive, ${whole(row.df_negative)} negative`),
        figure("PMI with positive", signed(row.pmi_positive), `${signed(row.pmi_negative)} with negative`),
        figure("Delta tf-idf", signed(row.delta_tfidf), "above 0 is positive"),
        figure("Negated", percent((row.negated_positive + row.negated_negative) / (row.tf_positive + row.tf_negative)), "of its uses"),
      ),
      namesakes.length > 0 &&
        h("p.note", "Also used as ", namesakes.map((other) => wordLink(other, h("span.chip", `${other.pos} · ${other.language} · ${whole(other.df)}`)))),
    ],
  });

function pairs(query, half) {
  const ofAdjective = query.pos === "ADJ";
  const leaning = (row) => (row.cmi_positive === null ? null : row.cmi_positive - row.cmi_negative);
  const name = (row) => {
    const noun = spelt({ ...row, lemma: row.noun, pos: "NOUN" });
    const asked = { word: row.noun, adjective: row.adjective, language: row.language };
    return quotesLink(ofAdjective ? noun : row.adjective, `“${row.adjective}” with “${noun}”`, asked);
  };
  return card({
    title: ofAdjective ? "Polarity by noun" : "Polarity by adjective",
    about: "Bits that the adjective adds to its noun. Click for sentences.",
    route: "pairs",
    query: { ...query, count: 12 },
    half,
    draw: (rows) => {
      const largest = Math.max(1, ...rows.map((row) => Math.abs(leaning(row))));
      return table(rows, [
        [ofAdjective ? "Noun" : "Adjective", name],
        ["Positive", (row) => whole(row.sentences_positive), "number"],
        ["Negative", (row) => whole(row.sentences_negative), "number"],
        ["Negated", (row) => percent(row.negated / (row.sentences_positive + row.sentences_negative)), "number"],
        ["Leaning", (row) => meter(leaning(row), largest)],
      ]);
    },
  });
}

function trend(query, by, half) {
  const draw = (all) => {
    // A period with a handful of reviews has an interval that would flatten all the others.
    const enough = Math.max(...column(all, "counted")) / 20;
    const rows = all.filter((row) => row.counted >= enough);
    const x = column(rows, "start");
    const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
    const traces = [
      { ...edge, y: column(rows, "share_low") },
      { ...edge, y: column(rows, "share_high"), fill: "tonexty", fillcolor: `${colour("accent")}22` },
      { x, y: column(rows, "share"), text: rows.map((row) => `${whole(row.mentions)} of ${whole(row.counted)}`), mode: "lines+markers", marker: { size: 4 }, line: { color: colour("accent") }, hovertemplate: "%{x}: %{y:.1%}, %{text}<extra></extra>" },
    ];
    return [
      chart(traces, { height: 380, showlegend: false, xaxis: timeAxis(x, by), yaxis: { tickformat: ".1~%", rangemode: "tozero" } }),
      rows.length < all.length && h("p.note", "Periods with very few reviews are only in the CSV."),
    ];
  };
  return card({ title: "Trend", about: `Share of reviews that use it, per ${by}, with the 95% interval.`, route: "trend", query: { ...query, by }, draw, half });
}
