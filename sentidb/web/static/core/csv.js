// Tables as files that the reader's own spreadsheet opens with a double click.

import { h } from "./dom.js";

// Where the decimal sign is a comma, spreadsheets separate cells with semicolons.
const DECIMAL = (1.5).toLocaleString(navigator.language).includes(",") ? "," : ".";
const SEPARATOR = DECIMAL === "," ? ";" : ",";

function cell(value) {
  // Never three decimals, which a spreadsheet in another language would read as thousands.
  if (typeof value === "number")
    return Number.isFinite(value)
      ? Number.isInteger(value)
        ? `${value}`
        : value.toFixed(4).replace(".", DECIMAL)
      : "";
  const text = [value ?? ""].flat().join(", ");
  const guarded = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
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
