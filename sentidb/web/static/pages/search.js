import { card } from "../cards.js";
import { h, signed, tone, whole } from "../dom.js";
import { form, input, languageField, select } from "../forms.js";
import { bothEnds, figure, heading, quote, table } from "../parts.js";

const EXAMPLES = [
  ["room dirty", "both words, in any inflection"],
  ['"front desk"', "a phrase"],
  ["noise OR loud", "either word"],
  ["breakfast NOT free", "the first without the second"],
  ["staff NEAR rude", "within four words"],
  ["pool label:negative date:2024", "with a label, an item: or a date"],
];

export function search(corpus, { query, given, random, language }) {
  const fields = [
    input("query", "Query", { required: true }, "wide"),
    input("given", "Given", { placeholder: "A second query" }),
    select("random", "Show", [["", "Best hits"], ["true", "Random hits"]]),
    languageField(corpus),
  ];
  return [
    heading("Search", "Sentences of the whole corpus, and which way they lean."),
    form(fields, "Search"),
    query
      ? [hits({ query, given, random, language }), collocates({ query, language })]
      : h("section.card", table(EXAMPLES, [["Type", (row) => row[0]], ["To find", (row) => row[1]]])),
  ];
}

function scores(found) {
  const counts = found.both ?? found;
  const [name, positive, negative] = found.both ? ["CMI", found.cmi_positive, found.cmi_negative] : ["PMI", found.pmi_positive, found.pmi_negative];
  return h(
    "div.figures",
    figure("Sentences", whole(counts.sentences)),
    figure("Positive", whole(counts.positive), "", "positive"),
    figure("Negative", whole(counts.negative), "", "negative"),
    figure(`${name} with positive`, signed(positive), `${signed(negative)} with negative`, tone(positive)),
  );
}

const hits = (query) =>
  card({
    title: "Matches",
    route: "search",
    query: { ...query, limit: 8 },
    paged: true,
    none: "No sentence matches.",
    draw: (rows, found) => [scores(found), rows.map((row) => quote(row, row.highlights.map(([start, end]) => ({ start, end }))))],
  });

const collocates = (query) =>
  card({
    title: "Words that go with it",
    about: "By log-odds z against other sentences of the same label.",
    route: "collocates",
    query: { ...query, count: 8 },
    draw: (rows) =>
      bothEnds(rows.map((row) => ({ ...row, side: row.label })), "log_odds_z", [
        ["positive", "In positive reviews", "positive"],
        ["negative", "In negative reviews", "negative"],
      ]),
  });
