import { languageName, percent, quoted, signed, spelt, whole } from "../core/formats.js";
import { card, note, panel } from "../parts/cards.js";
import { noAnalysis, noContrast } from "../parts/causes.js";
import { addressForm, input, select } from "../parts/forms.js";
import { figure, figures, heading } from "../parts/layout.js";
import { bothEnds } from "../parts/rankings.js";
import { matches, quote, searchFor, sentencesCard } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { column, number, table } from "../parts/tables.js";
import { trendCard } from "../parts/trends.js";

const EXAMPLES = [
  ["room dirty", "both words, in any of their forms"],
  ['"front desk"', "a phrase"],
  ["noise OR loud", "either word"],
  ["breakfast NOT free", "the first without the second"],
  ["staff NEAR rude", "within four words of each other"],
];

export const search = {
  title: "Search",
  sliced: true,
  draw(view) {
    const { query, given, random } = view.state;
    const fields = [
      input("query", "Find sentences with", { required: true, type: "search" }, "wide"),
      input("given", "Among those with", { placeholder: "Optional" }),
      select("random", "Show", [
        ["", "The best first"],
        ["true", "A random sample"],
      ]),
    ];
    const examples = () => panel({ title: "What to type" }, table(EXAMPLES, [column("Type", 0), column("To find", 1)]));
    return [
      heading("Search", "Find sentences, and see how often they come and which way they lean."),
      addressForm(fields, "Search"),
      sliceBar(view.corpus),
      query
        ? [
            hits(view, { query, given, random }),
            !given && trend(view, query),
            !noContrast(view) && collocates(view, { query, given }),
          ]
        : examples(),
    ];
  },
};

const countsOf = (found) => found.both ?? found;

function scores(found, { slice, size }, query) {
  const counts = countsOf(found);
  const part = (label) =>
    (size[label] > 0 || counts[label] > 0) &&
    figure(`In ${label} text`, whole(counts[label]), percent(counts[label] / counts.sentences), {
      colour: label,
      target: counts[label] > 0 && matches(`${quoted(query.query)} in ${label} text`, slice, query, label),
    });
  return [
    figures(figure("Sentences", whole(counts.sentences)), part("positive"), part("negative")),
    found.languages.map(leaning),
  ];
}

// Scores are a language's own, so each stands beside that language's counts.
function leaning(found, _, all) {
  const { positive, negative } = countsOf(found);
  const [name, forPositive, forNegative] = found.both
    ? ["CMI", found.cmi_positive, found.cmi_negative]
    : ["PMI", found.pmi_positive, found.pmi_negative];
  const counts =
    all.length > 1 && `${languageName(found.language)}: ${whole(positive)} positive, ${whole(negative)} negative. `;
  return (
    (forPositive ?? forNegative) != null &&
    note(counts, `${name} ${signed(forPositive)} with positive text, and ${signed(forNegative)} with negative.`)
  );
}

const hits = (view, query) =>
  sentencesCard({
    title: "Matches",
    about: null,
    first: 6,
    route: "search",
    slice: view.slice,
    query,
    total: (found) => countsOf(found).sentences,
    none: noAnalysis(view) ?? "No sentence matches.",
    draw: (rows, { answer }) => [scores(answer, view, query), rows.map(quote)],
  });

const trend = (view, query) =>
  trendCard(view, {
    title: "Over time",
    about: "The share of reviews with a match.",
    query: { query },
    columns: [number("With a match", "mentions"), number("Share", "share", { show: percent })],
    behind: (slice) => matches(quoted(query), slice, { query }),
  });

function collocates({ slice }, query) {
  const side = (label) => ({
    is: (row) => row.label === label,
    name: `In ${label} text`,
    colour: label,
    target: (row) =>
      matches(
        `${quoted(query.query)} with ${quoted(spelt(row))}`,
        slice,
        { ...query, query: `(${query.query}) ${searchFor(row)}` },
        label,
      ),
  });
  return card({
    title: "Words that go with it",
    about: "More common in these sentences than in others.",
    route: "collocates",
    slice,
    query: { ...query, count: 8 },
    ...bothEnds(["positive", "negative"].map(side), "log_odds_z", []),
  });
}
