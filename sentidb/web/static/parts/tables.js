// A column is defined once, for the page and for its CSV.

import { action, h } from "../core/dom.js";
import { signed, tone, whole } from "../core/formats.js";

// The room that each kind of column needs.
const PIXELS = { number: 78, short: 90, text: 140, wide: 260 };

// `value` names a row's key, or is a function of the row. It gives the plain cell, from which `show` makes the
// page's. `target` gives where the cell leads. `only: "csv"` keeps a column off the page.
export function column(name, value, { show = (plain) => plain, target, kind = "", only, csvName = name } = {}) {
  const plain = typeof value === "function" ? value : (row) => row[value];
  const cell = (row) => {
    const content = show(plain(row), row);
    return (content || content === 0) && action(target?.(row), content);
  };
  return { name, csvName, plain, cell, kind, only };
}

export const number = (name, value, options) => column(name, value, { show: whole, kind: "number", ...options });

// In a narrow card each row becomes a block, in which a cell carries its column's name.
export function table(rows, columns) {
  const shown = columns.filter((each) => each && !each.only);
  const line = (row) =>
    shown.map(({ name, cell, kind }, index) =>
      h(`${index ? "td" : "th"}.${kind}`, { dataset: { name }, scope: index ? undefined : "row" }, cell(row)),
    );
  const head = h(
    "thead",
    h(
      "tr",
      shown.map(({ name, kind }) => h(`th.${kind}`, { scope: "col" }, name)),
    ),
  );
  const room = shown.reduce((sum, { kind }) => sum + (PIXELS[kind] ?? PIXELS.text), 0);
  return h(
    "div.frame",
    { style: `--room: ${room}px` },
    h(
      "table",
      head,
      h(
        "tbody",
        rows.map((row) => h("tr", line(row))),
      ),
    ),
  );
}

export function meter(value, largest = 1) {
  if (value == null) return h("span.muted", "–");
  const width = 50 * Math.min(1, Math.abs(value) / largest);
  const bar = h(`i.${tone(value)}`, { style: `width: ${width}%; left: ${value < 0 ? 50 - width : 50}%` });
  return h("span.meter", h("span", bar), signed(value));
}

export const gauge = (part, text, colour) =>
  h("span.gauge", h("span", h(`i.${colour}`, { style: `width: ${100 * part}%` })), h("span", text));

export const chip = (text, colour = "", target = null) =>
  target ? action(target, text, `chip.${colour}`) : h(`span.chip.${colour}`, text);
