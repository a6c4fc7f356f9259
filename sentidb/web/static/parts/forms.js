// Forms. Nothing happens until one is sent, so a key that moves through a list never leaves the page.

import { h } from "../core/dom.js";
import { change, current } from "../core/state.js";

export const input = (name, label, options = {}, kind = "") =>
  h(
    `label.${kind}`,
    label,
    h("input", { name, value: current()[name] ?? "", autocomplete: "off", dataset: { key: name }, ...options }),
  );

export function select(name, label, choices, chosen = current()[name]) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", h("span", label), h("select", { name, ariaLabel: label, dataset: { key: name } }, options));
}

export function form(fields, button, send, kind = "") {
  const onsubmit = (event) => {
    event.preventDefault();
    send(new FormData(event.target));
  };
  return h(
    `form.${kind}`,
    { onsubmit },
    fields,
    h("button.primary", { type: "submit", dataset: { key: `send ${button}` } }, button),
  );
}

// A form whose fields are parts of the address. `also` gives what changes with them.
export const addressForm = (fields, button, also = () => ({})) =>
  form(fields, button, (values) => change(also(values)), "address");
