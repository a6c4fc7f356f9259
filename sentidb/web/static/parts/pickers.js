// The dialogs in which a slice's conditions are chosen. Each gives the changed slice to `apply`.

import { action, dialog, h } from "../core/dom.js";
import { counted, languageName, whole } from "../core/formats.js";
import { daysOf, daysAfter, monthsAfter, periodName } from "../core/periods.js";
import { ask, fill, filled, rowsOf } from "../core/requests.js";
import { fieldName, parsed, valuesOf, withValues, withoutField } from "../core/slices.js";
import { empty, note } from "./cards.js";
import { form, input, select } from "./forms.js";

const LISTED_VALUES = 50;
const TYPING_PAUSE_MS = 150;

function picker(title, fields, read, apply) {
  const send = (values) => {
    opened.close();
    apply(read(values));
  };
  const opened = dialog("picker", title, form(fields, "Apply", send));
  opened.querySelector("form :is(input, select)")?.focus();
}

const option = (control, text, count) =>
  h("label.option", h("input", control), h("span", text), count != null && h("small", whole(count)));

export function pickValues(field, slice, apply) {
  const chosen = new Set(valuesOf(slice, field));
  const list = h("div.options", { role: "group", ariaLabel: "Values, with their numbers of reviews" });
  const line = ({ value, reviews }) => {
    const onchange = ({ target }) => (target.checked ? chosen.add(value) : chosen.delete(value));
    return option({ type: "checkbox", checked: chosen.has(value), onchange }, value, reviews);
  };
  let found = [];
  const search = (containing) =>
    fill(list, async () => {
      const query = { containing, limit: LISTED_VALUES };
      const answer = await (field === "item" ? ask("items", query) : ask("fields", { field, ...query }));
      const rows = answer.rows.map((row) => ({ ...row, value: row.value ?? row.item }));
      if (containing === box.value) found = rows;
      const others = containing
        ? []
        : [...chosen].filter((value) => !rows.some((row) => row.value === value)).map((value) => ({ value }));
      if (!rows.length && !others.length) return empty("Nothing has that in its name.");
      return [
        [...others, ...rows].map(line),
        answer.next_offset !== null &&
          note(`These are the ${LISTED_VALUES} with the most reviews. Type to find others.`),
      ];
    });
  let typing;
  const oninput = () => {
    found = [];
    list.ariaBusy = "true";
    clearTimeout(typing);
    typing = setTimeout(() => search(box.value), TYPING_PAUSE_MS);
  };
  // Enter takes the only match, and otherwise waits for a choice.
  const onkeydown = async (event) => {
    if (event.key !== "Enter" || !box.value) return;
    event.preventDefault();
    clearTimeout(typing);
    await search(box.value);
    const match =
      found.length === 1 ? found[0] : found.find(({ value }) => value.toLowerCase() === box.value.trim().toLowerCase());
    if (!match) return;
    chosen.add(match.value);
    box.form.requestSubmit();
  };
  const box = h("input", {
    type: "search",
    ariaLabel: "Find",
    placeholder: "Type to find",
    autocomplete: "off",
    oninput,
    onkeydown,
  });
  search("");
  picker(
    fieldName(field),
    [box, list, field !== "item" && bounds(slice, field)],
    (values) => withBounds(withValues(slice, field, [...chosen]), field, values),
    apply,
  );
}

const BOUNDS = { ">=": "At least", "<=": "At most" };

function bounds(slice, field) {
  const valueAt = (sign) =>
    (slice.where ?? []).map(parsed).find((each) => each.field === field && each.sign === sign)?.value ?? "";
  const fields = Object.entries(BOUNDS).map(([sign, label]) => input(sign, label, { value: valueAt(sign) }));
  return h(
    "details",
    { open: Object.keys(BOUNDS).some(valueAt) },
    h("summary", "Or a range of numbers or versions"),
    h("div.row", fields),
  );
}

function withBounds(slice, field, values) {
  const given = Object.keys(BOUNDS).filter((sign) => values.get(sign)?.trim());
  return given.length
    ? {
        ...slice,
        where: [...withoutField(slice, field), ...given.map((sign) => `${field}${sign}${values.get(sign).trim()}`)],
      }
    : slice;
}

export function pickField(fields, slice, apply) {
  const line = ({ field, values, examples }) => {
    const open = () => {
      opened.close();
      pickValues(field, slice, apply);
    };
    return action(
      open,
      [h("b", fieldName(field)), h("small", `${counted(values, "value")}: ${examples.join(", ")}`)],
      "field",
    );
  };
  const opened = dialog("picker", "The file’s other columns", h("div.options", fields.map(line)));
}

export function pickDates({ first_day, last_day }, slice, apply) {
  const [since, until] = [
    input("since", "From", {
      type: "date",
      value: daysOf(slice.since).since ?? "",
      oninput: ({ target }) => (until.lastChild.min = target.value),
    }),
    input("until", "To", { type: "date", value: daysOf(slice.until).until ?? "" }),
  ];
  const preset = (text, period) => {
    const choose = () => {
      [since.lastChild.value, until.lastChild.value, until.lastChild.min] = [period.since, period.until, ""];
      since.lastChild.form.requestSubmit();
    };
    return action(choose, text, "button");
  };
  const end = daysAfter(monthsAfter(last_day, 1), -1);
  const latest = [1, 3, 12].map((months) =>
    preset(months > 1 ? `Latest ${months} months` : "Latest month", {
      since: monthsAfter(last_day, 1 - months),
      until: end,
    }),
  );
  const years = Array.from({ length: 6 }, (_, back) => `${last_day.slice(0, 4) - back}`).filter(
    (year) => year >= first_day.slice(0, 4),
  );
  const fields = [
    note(`The reviews run from ${periodName({ since: first_day, until: last_day })}.`),
    h("div.row", since, until),
    h(
      "div.row",
      latest,
      years.map((year) => preset(year, daysOf(year))),
    ),
  ];
  picker("Dates", fields, (values) => ({ ...slice, ...Object.fromEntries(values) }), apply);
}

export function pickRating(size, slice, apply) {
  const labels = ["positive", "neutral", "negative"].filter((label) => size[label]);
  const choices = [["", "All reviews", size.reviews], ...labels.map((label) => [label, `Only ${label}`, size[label]])];
  const radios = choices.map(([value, text, count]) =>
    option({ type: "radio", name: "label", value, checked: value === (slice.label ?? "") }, text, count),
  );
  const [low, high = low] = (slice.stars ?? "").split("..");
  const range = ["1", "2", "3", "4", "5"].map((value) => [value, `${value} ★`]);
  const fields = [
    h("div.options", { role: "radiogroup", ariaLabel: "Reviews" }, radios),
    size.stars && h("div.row", select("low", "From", range, low || "1"), select("high", "To", range, high || "5")),
  ];
  const read = (values) => {
    const stars = size.stars && [values.get("low"), values.get("high")].sort().join("..");
    return { ...slice, label: values.get("label"), stars: stars === "1..5" ? null : stars };
  };
  picker("Rating", fields, read, apply);
}

export function pickLanguage(codes, slice, apply) {
  const radio = (value, text, count) =>
    option({ type: "radio", name: "language", value, checked: value === (slice.language ?? "") }, text, count);
  const radios = filled("div.options", async () => {
    const sizes = await Promise.all(
      codes.map(async (language) => ({ language, ...(await rowsOf("summary", { language }))[0] })),
    );
    return [
      radio("", "All languages"),
      sizes
        .toSorted((a, b) => b.reviews - a.reviews)
        .map(({ language, reviews }) => radio(language, languageName(language), reviews)),
    ];
  });
  picker("Language", radios, (values) => ({ ...slice, language: values.get("language") }), apply);
}
