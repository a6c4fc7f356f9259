import { card, empty } from "../cards.js";
import { h, moment, tone, whole } from "../dom.js";
import { form, select } from "../forms.js";
import { figure, heading, meter, table, wordLink } from "../parts.js";
import { address, ask } from "../state.js";

const CHANGES = { flipped: "changed sign", entered: "new in it", left: "no longer in it", moved: "same sign, other strength" };

export async function lexicon(corpus, state) {
  const top = heading("Lexicon", "How the polarity of words changed between two recomputations.");
  const { rows } = await ask(address("lexicon-versions", { limit: 1000 }));
  if (!rows.length) return [top, empty(`There is no lexicon yet. Run “sentidb lexicon recompute ${state.corpus}”.`)];
  const choices = rows.toReversed().map((row) => [String(row.version), `${row.version} · ${moment(row.created_at)}`]);
  return [
    top,
    form([select("old", "From version", [["", "The one before"], ...choices]), select("new", "To version", [["", "The latest"], ...choices])]),
    changes(state),
    versions(),
  ];
}

const changes = (state) =>
  card({
    title: "Changes",
    about: "Flipped words first; within each kind, those with the most evidence.",
    route: "lexicon-diff",
    query: { old: state.old, new: state.new, limit: 15 },
    paged: true,
    none: "These versions do not differ.",
    draw: (rows, answer) => [
      h("div.figures", Object.entries(CHANGES).map(([name, meaning]) => figure(h("span.name", name), whole(answer.changes[name] ?? 0), meaning))),
      table(rows, [
        ["Word", wordLink],
        ["Class", (row) => h("span.muted", `${row.pos} · ${row.language}`)],
        ["Change", (row) => h(`span.chip.${tone(row.new_polarity - row.old_polarity)}`, row.change)],
        [rows[0].from_version ? `Version ${rows[0].from_version}` : "Before", (row) => meter(row.old_polarity)],
        [`Version ${rows[0].to_version}`, (row) => meter(row.new_polarity)],
        ["Positive uses", (row) => whole(row.tf_positive), "number"],
        ["Negative uses", (row) => whole(row.tf_negative), "number"],
      ]),
    ],
  });

const versions = () =>
  card({
    title: "Versions",
    route: "lexicon-versions",
    draw: (rows) =>
      table(rows.toReversed(), [
        ["Version", (row) => [row.version, " ", row.in_use && h("span.chip.positive", row.pinned ? "pinned" : "in use")]],
        ["Made", (row) => `${moment(row.created_at)} · ${row.cause}`],
        ["Base", (row) => row.bases?.join(", ") || "none"],
        ["Reviews", (row) => whole(row.documents_positive + row.documents_negative), "number"],
        ["Learned", (row) => whole(row.learned), "number"],
        ["Shifted", (row) => whole(row.shifted), "number"],
        ["Overrides", (row) => whole(row.overrides), "number"],
      ]),
  });
