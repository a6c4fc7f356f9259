// What the lexicon says of a word, for the pages Word and Lexicon.

import { h } from "../core/dom.js";
import { languageName, moment, quoted, signed, spelt, tone, wordClass } from "../core/formats.js";
import { withCommands } from "../core/requests.js";
import { card } from "./cards.js";
import { command } from "./causes.js";
import { figure, figures } from "./layout.js";
import { column, meter, number, table } from "./tables.js";

const ORIGINS = {
  base: "the base lexicon",
  shifted: "the base lexicon, shifted by these reviews",
  learned: "learned from these reviews",
  override: "set by a person",
};

export function outOfDate(corpus, versions) {
  const used = versions.find(({ in_use }) => in_use);
  if (!used || !(used.changes_since > 0 || used.analyser_version !== corpus.analyser_version)) return null;
  const steps = [
    command("lexicon", "recompute", corpus.name),
    used.pinned && command("lexicon", "use", corpus.name, "latest"),
  ].filter(Boolean);
  return h(
    "div.notice",
    h(
      "p",
      withCommands(
        `The lexicon is out of date. The reviews have changed since version ${used.version} was made. Run ${steps.join(" and then ")}.`,
      ),
    ),
  );
}

function standing(row) {
  const name = `${spelt(row)} · ${wordClass(row.pos)} · ${languageName(row.language)}`;
  const override =
    row.override != null &&
    `Override: ${signed(row.override)}, set on ${moment(row.override_set_at)}${row.note ? ` with the note ${quoted(row.note)}` : ""}.`;
  return [
    figures(
      figure(name, signed(row.polarity), ORIGINS[row.origin] ?? "not in the version in use", {
        colour: tone(row.polarity),
      }),
    ),
    override && h("p", override),
  ];
}

export const polarityCard = (corpus, query, definition) =>
  card({
    title: "In the lexicon",
    about: "Its polarity from −1 to +1, in each version. The lexicon is learned from all reviews.",
    route: "word-history",
    slice: { language: query.language },
    query,
    none: `The lexicon gives it no polarity. To set one: ${command("lexicon", "override", corpus.name, query.word, "0.5")}`,
    columns: [
      column("Version", "version", {
        kind: "short",
        show: (version, row) => version && `${version}${row.in_use ? " (in use)" : ""}`,
      }),
      column("Word", spelt, { only: "csv" }),
      column("Word class", (row) => wordClass(row.pos), { only: "csv" }),
      column("Language", (row) => languageName(row.language), { only: "csv" }),
      column("Polarity", "polarity", { show: (polarity) => meter(polarity) }),
      column("Origin", "origin", { kind: "short" }),
      number("Positive uses", "tf_positive"),
      number("Negative uses", "tf_negative"),
    ],
    draw: (rows, { columns }) =>
      [...Map.groupBy(rows, (row) => `${row.language} ${row.pos}`).values()].map((history) => [
        standing(history.find(({ in_use }) => in_use) ?? history[0]),
        history[0].version && table(history, columns),
      ]),
    ...definition,
  });
