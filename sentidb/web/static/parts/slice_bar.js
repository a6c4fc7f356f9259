// The conditions in force, each in full, and buttons for those that this corpus can take.

import { action, h } from "../core/dom.js";
import { conditionsOf, fieldName } from "../core/slices.js";
import { change, prefixed, slice as sliceAt } from "../core/state.js";
import { pickDates, pickField, pickLanguage, pickRating, pickValues } from "./pickers.js";

const FIELD_BUTTONS = 2;

export function sliceBar(corpus, { name = "Filter", prefix = "", onlyLanguage = false, withLanguage = true } = {}) {
  const slice = sliceAt(prefix);
  const apply = (wanted) => change(prefixed(wanted, prefix));
  const button = (text, pick, about, kind = "") =>
    action(() => pick(about, slice, apply), text, `button.menu.${kind}`, {
      ariaHasPopup: "dialog",
      dataset: { key: prefix + text },
    });
  const { size, named, fields, languages } = corpus;
  const offered = named.filter((field) => field !== "item").slice(0, FIELD_BUTTONS);
  const language = withLanguage && languages.length > 1 && button("Language", pickLanguage, languages);
  const buttons = onlyLanguage
    ? language
    : [
        named.includes("item") && button("Item", pickValues, "item"),
        size.first_day && button("Dates", pickDates, size),
        size.unrated < size.reviews && button("Rating", pickRating, size),
        language,
        offered.map((field) => button(fieldName(field), pickValues, field, "if-wide")),
        fields.length > 0 && button("More", pickField, fields, fields.length > offered.length ? "" : "if-narrow"),
      ];
  const conditions = conditionsOf(onlyLanguage ? { language: slice.language } : slice);
  const condition = ({ text, without }) =>
    h(
      "li",
      h("span", text),
      action(() => apply({ ...slice, ...without }), "×", "remove", { ariaLabel: `Remove ${text}` }),
    );
  return (
    ([buttons].flat(2).some(Boolean) || conditions.length > 0) &&
    h(
      "div.slice",
      { role: "group", ariaLabel: name },
      h("span.name", name),
      h("div", conditions.length > 0 && h("ul", conditions.map(condition)), h("div.row", buttons)),
    )
  );
}
