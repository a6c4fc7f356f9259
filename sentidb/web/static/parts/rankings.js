// Both ends of a ranking of words, side by side.

import { h } from "../core/dom.js";
import { hundredths, languageName, spelt, wordClass } from "../core/formats.js";
import { link } from "../core/state.js";
import { chart } from "./charts.js";
import { column, number } from "./tables.js";

export const CLEAR_Z = 1.96;

export const wordPage = ({ lemma, pos, language }) => link("word", { word: lemma, pos, in: language });

// For a card. Each side is {is(row), name, colour, target(row)}, and `score` is the column that ranks.
export function bothEnds(sides, score, counts) {
  const sideOf = (row) => sides.find(({ is }) => is(row));
  const draw = (rows) => {
    const languages = Map.groupBy(rows, (row) => row.language);
    const end =
      (language, words) =>
      ({ is, name, colour, target }) => {
        const own = words.filter(is).map((row) => ({ ...row, log_odds_z: Math.abs(row[score]) }));
        const title = h("h3", languages.size > 1 ? `${name} · ${languageName(language)}` : name);
        return h(
          "div",
          title,
          own.length ? chart("words", own, target, { colour }) : h("p.note", "No word stands out."),
        );
      };
    return [...languages].map(([language, words]) => h("div.pair", sides.map(end(language, words))));
  };
  const columns = [
    column("Word", spelt, { target: (row) => sideOf(row).target(row) }),
    column("Word class", (row) => wordClass(row.pos)),
    column("Language", (row) => languageName(row.language)),
    column("Typical of", (row) => sideOf(row).name, { kind: "text" }),
    ...counts,
    number("Log-odds z", score, { show: hundredths }),
  ];
  return { draw, columns, charted: true };
}
