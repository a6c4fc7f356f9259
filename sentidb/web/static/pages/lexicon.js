import { action, h } from "../core/dom.js";
import { capitalised, languageName, moment, spelt, tone, whole, wordClass } from "../core/formats.js";
import { MAX_ROWS, rowsOf } from "../core/requests.js";
import { changed } from "../core/state.js";
import { card, empty } from "../parts/cards.js";
import { command, noContrast } from "../parts/causes.js";
import { addressForm, input, select } from "../parts/forms.js";
import { figure, figures, heading } from "../parts/layout.js";
import { outOfDate, polarityCard } from "../parts/polarity.js";
import { wordPage } from "../parts/rankings.js";
import { sentences } from "../parts/sentences.js";
import { sliceBar } from "../parts/slice_bar.js";
import { chip, column, meter, number, table } from "../parts/tables.js";

const CHANGES = {
  flipped: "changed sides",
  entered: "new in it",
  left: "no longer in it",
  moved: "stronger or weaker",
};

export const lexicon = {
  title: "Lexicon",
  async draw({ corpus, state }) {
    const { word, language } = state;
    const versions = await rowsOf("lexicon-versions");
    const cause = noContrast({ corpus, size: corpus.size, slice: {} });
    return [
      heading("Lexicon", "How positive or negative each word is here, as learned from all reviews of the corpus."),
      outOfDate(corpus, versions),
      addressForm(input("word", "Look up a word", { type: "search" }, "wide"), "Look up"),
      sliceBar(corpus, { onlyLanguage: true }),
      word &&
        polarityCard(
          corpus,
          { word, language },
          { controls: action(wordPage({ lemma: word }), "Its sentences and trend", "button") },
        ),
      versions.length
        ? [changes(versions, state), versionsCard()]
        : h(
            "section.card",
            empty(
              "There is no lexicon yet.",
              ...(cause ?? []),
              `${cause ? "Then" : "To learn one,"} run ${command("lexicon", "recompute", corpus.name)}.`,
            ),
          ),
      !cause && flips(language),
    ];
  },
};

function changes(versions, state) {
  const kept = (number) => versions.find(({ version }) => `${version}` === number);
  const lost = [state.old, state.new].find((number) => number && !kept(number));
  const after = kept(state.new) ?? versions.at(-1);
  const before = kept(state.old) ?? versions.findLast(({ version }) => version < after.version);
  const choices = versions.toReversed().map((row) => [`${row.version}`, `${row.version} · ${moment(row.created_at)}`]);
  const chooser = [
    select("old", "From version", [["", "The one before"], ...choices]),
    select("new", "To version", [["", "The latest"], ...choices]),
  ];
  const [from, to] = [before ? `version ${before.version}` : "the base", `version ${after.version}`];
  const uses = (label) => [
    number(`${capitalised(label)} uses before`, `old_tf_${label}`, { only: "csv" }),
    number(`${capitalised(label)} uses`, `tf_${label}`, {
      show: (now, row) =>
        [row[`old_tf_${label}`], now]
          .slice(before ? 0 : 1)
          .map(whole)
          .join(" → "),
    }),
  ];
  const settings = before && settingsChanged(before, after);
  return [
    lost && h("div.notice", h("p", `Version ${lost} is no longer kept, so this compares ${from} with ${to}.`)),
    card({
      title: "Changes",
      about: [`From ${from} to ${to}. `, settings && h("b", `Settings changed: ${settings}.`)],
      controls: versions.length > 1 && addressForm(chooser, "Compare"),
      route: "lexicon-diff",
      slice: { language: state.language },
      query: { old: before?.version, new: after.version },
      first: 15,
      paged: true,
      total: (answer) => Object.values(answer.changes).reduce((sum, count) => sum + count, 0),
      none: "No word has entered, left, changed sides, been overridden, or moved by 0.1 or more.",
      columns: [
        column("Word", spelt, { target: wordPage }),
        column(
          "Word class",
          (row) => `${wordClass(row.pos)}${after.languages.length > 1 ? `, ${languageName(row.language)}` : ""}`,
        ),
        column("Change", (row) => (row.origin === "override" ? "overridden" : row.change), {
          show: (text, row) => chip(text, tone(row.new_polarity - row.old_polarity)),
        }),
        column(capitalised(from), "old_polarity", { show: (value) => meter(value) }),
        column(capitalised(to), "new_polarity", { show: (value) => meter(value) }),
        ...["positive", "negative"].flatMap(uses),
      ],
      draw: (rows, { answer, columns }) => [
        figures(
          Object.entries(CHANGES).map(([name, meaning]) =>
            figure(capitalised(name), whole(answer.changes[name] ?? 0), meaning),
          ),
        ),
        table(rows, columns),
      ],
    }),
  ];
}

function settingsChanged(...both) {
  const [before, after] = both.map(({ settings, bases }) => ({ ...settings, bases }));
  const written = (value) => [value ?? "automatic"].flat().join(", ") || "none";
  const names = Object.keys({ ...before, ...after }).filter((name) => written(before[name]) !== written(after[name]));
  return names
    .map((name) => `${name.replaceAll("_", " ")} from ${written(before[name])} to ${written(after[name])}`)
    .join("; ");
}

const versionsCard = () =>
  card({
    title: "Versions",
    route: "lexicon-versions",
    select: (rows) => rows.toReversed(),
    first: 5,
    columns: [
      column("Version", "version", {
        show: (version, row) => `${version}${row.in_use ? (row.pinned ? " (pinned)" : " (in use)") : ""}`,
        target: (row) => changed({ old: null, new: row.version }),
      }),
      column("Made", "created_at", { show: moment }),
      column("By", "cause"),
      column("Base", (row) => row.bases?.join(", ") || "none"),
      number("Reviews", (row) => row.documents_positive + row.documents_negative),
      number("Learned", "learned"),
      number("Shifted", "shifted"),
      number("Overrides", "overrides"),
    ],
  });

function flips(language) {
  const nouns = (side) =>
    column(`${capitalised(side)} with`, `${side}_with`, {
      show: (lemmas, row) =>
        h(
          "div.chips",
          lemmas.map((lemma) => {
            const noun = spelt({ ...row, lemma, pos: "NOUN" });
            return chip(
              noun,
              side,
              sentences(
                `“${row.adjective}” with “${noun}”`,
                { language: row.language },
                { word: lemma, adjective: row.adjective },
              ),
            );
          }),
        ),
    });
  return card({
    title: "It depends on the noun",
    about: "Adjectives that change sides.",
    route: "flips",
    slice: { language },
    first: 8,
    query: { count: MAX_ROWS },
    none: "No adjective clearly changes sides.",
    columns: [
      column("Adjective", "adjective", { target: (row) => wordPage({ ...row, lemma: row.adjective, pos: "ADJ" }) }),
      nouns("positive"),
      nouns("negative"),
    ],
  });
}
