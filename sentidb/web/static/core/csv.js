// Tables as files that the reader's own spreadsheet opens with a double click.

import { h } from "./dom.js";

// Where the decimal sign is a comma, spreadsheets separate cells with semicolons.
const DECIMAL = (1.5).toLocaleString(navigator.language).includes(",") ? "," : ".";
const SEPARATOR = DECIMAL === "," ? ";" : ",";

const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
// A version such as 1.10 or 5.1.57, or a code such as 007, would become a number or a date. A real date may.
const MISTAKABLE = /^(?!\d{4}-\d\d-\d\d$)(\d+([.,:/-]\d+)+|0\d+|\d{16,})$/;

function cell(value) {
  // Never three decimals, which a spreadsheet in another language would read as thousands.
  if (typeof value === "number")
    return Number.isFinite(value)
      ? Number.isInteger(value)
        ? `${value}`
        : value.toFixed(4).replace(".", DECIMAL)
      : "";
  const text = [value ?? ""].flat().join(", ");
  const guarded = FORMULA.test(text) || MISTAKABLE.test(text) ? `'${text}` : text;
  return guarded && `"${guarded.replaceAll('"', '""')}"`;
}

export function download(name, lines) {
  // Without the byte-order mark, Excel garbles umlauts.
  const file = new Blob(["\ufeff", ...lines.map((line) => `${line.map(cell).join(SEPARATOR)}\r\n`)], {
    type: "text/csv",
  });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `${name.replace(/[\\/:*?"<>|]/g, " ").slice(0, 150)}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
