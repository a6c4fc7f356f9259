// Forms whose fields are parts of the address.

import { LANGUAGES, h } from "./dom.js";
import { change, current } from "./state.js";

const DATES = "A year, quarter, month or day: 2024, 2024-Q1, 2024-03 or 2024-03-31";

export const input = (name, label, options = {}, kind = "") =>
  h(`label.${kind}`, label, h("input", { name, value: current()[name] ?? "", autocomplete: "off", ...options }));

export function select(name, label, choices) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === current()[name] }, text));
  return h("label", label, h("select", { name, ariaLabel: label, onchange: (event) => event.target.form.requestSubmit() }, options));
}

export function form(fields, button) {
  const onsubmit = (event) => {
    event.preventDefault();
    change(Object.fromEntries(new FormData(event.target)));
  };
  return h("form", { onsubmit }, fields, button && h("button", { type: "submit" }, button));
}

export function sliceFields(corpus, prefix = "") {
  const item = input(`${prefix}item`, "Item", { placeholder: "All items" });
  item.lastChild.setAttribute("list", `${prefix}items`);
  return [
    corpus.items.length > 0 && [item, h("datalist", { id: `${prefix}items` }, corpus.items.map(({ item }) => h("option", { value: item })))],
    input(`${prefix}since`, "From", { placeholder: "YYYY-Q1", title: DATES }),
    input(`${prefix}until`, "To", { placeholder: "YYYY-MM-DD", title: DATES }),
    input(`${prefix}where`, "Metadata", { placeholder: "column=value" }),
    select(`${prefix}label`, "Reviews", [["", "All"], ["positive", "Positive"], ["neutral", "Neutral"], ["negative", "Negative"]]),
  ];
}

export function languageField(corpus) {
  const languages = Object.entries(LANGUAGES).filter(([code]) => corpus.languages?.includes(code));
  return languages.length > 1 && select("language", "Language", [["", "Both"], ...languages]);
}

export const filters = (corpus, ...more) => form([more, sliceFields(corpus), languageField(corpus)], "Apply");
