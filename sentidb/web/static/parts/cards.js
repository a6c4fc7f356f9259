// A card is one question: its answer, how much of it is shown, its table, its CSV and its SQL.

import { download } from "../core/csv.js";
import { action, h } from "../core/dom.js";
import { whole } from "../core/formats.js";
import { MAX_ROWS, ask, fill, withCommands } from "../core/requests.js";
import { sliceName } from "../core/slices.js";
import { current, remember } from "../core/state.js";
import { table } from "./tables.js";

// Counting all rows would take as long as fetching them. So many cost little more than a few, and end most lists.
const FEWEST_ASKED = 100;

export const empty = (...contents) =>
  h(
    "div.empty",
    contents.flat().map((part) => (typeof part === "string" ? h("p", withCommands(part)) : part)),
  );
export const note = (...contents) => h("p.note", contents);

export const panel = ({ title, about, width = "", controls }, ...contents) =>
  h(`section.card.${width}`, h("header", h("div", h("h2", title), about && h("p", about)), controls), contents);

// route, slice, query   what is asked; `query` may be a function of the choice
// choice                {key, name, options: [[value, text]], initial, asList}: a control of the card's own
// select                the rows that belong to the card, in its order
// first                 how many of them show at first; by default all
// paged, most           whether the server is asked for only the first rows, and for how many at most
// total                 how many there are, or null if that is unknown
// columns, draw         the table and CSV, and what shows in place of the table
// width                 half or third; by default the page's
// none                  why there are no rows
export function card(definition) {
  const { route, slice, select = (rows) => rows, choice, paged } = definition;
  const body = h("div.body");
  const view = { shown: definition.first ?? Infinity, as: null, chosen: choice && chosenOf(choice) };
  const query = () => ({
    ...slice,
    ...(typeof definition.query === "function" ? definition.query(view.chosen) : definition.query),
  });

  function show(changes = {}) {
    Object.assign(view, changes);
    const { shown, chosen, as } = view;
    fill(body, async () => {
      const limit = paged ? Math.min(Math.max(shown, FEWEST_ASKED), MAX_ROWS) : MAX_ROWS;
      const answer = await ask(route, { ...query(), limit });
      const rows = select(answer.rows, chosen);
      const notes = answer.samples.map(({ counted, reviews }) =>
        note(`Counted on ${whole(counted)} of ${whole(reviews)} reviews.`),
      );
      if (!rows.length) return [empty(reasonFor(definition, answer, chosen)), notes];
      const visible = rows.slice(0, shown);
      const columns = columnsOf(definition, visible, chosen);
      const drawn =
        definition.draw && as !== "table"
          ? definition.draw(visible, { answer, chosen, columns })
          : table(visible, columns);
      const more = () => show({ shown: 3 * shown });
      const total = totalOf(definition, answer, rows);
      const canGrow = rows.length > shown || (paged && limit < (definition.most ?? MAX_ROWS));
      return [
        drawn,
        notes,
        h("footer", extent(visible.length, rows.length, total, canGrow && more), tools(answer)),
        as === "sql" && h("pre", answer.sql),
      ];
    });
  }

  function tools(answer) {
    const toggle = (as, text) =>
      action(() => show({ as: view.as === as ? null : as }), text, "tool", {
        ariaPressed: `${view.as === as}`,
        dataset: { key: as },
      });
    const status = h("span", { role: "status" });
    const save = () => fill(status, () => saveCsv(definition, query(), view.chosen));
    return h(
      "div.tools",
      status,
      definition.charted && toggle("table", "Table"),
      action(save, "CSV", "tool", { title: "Download for a spreadsheet" }),
      answer.sql && toggle("sql", "SQL"),
    );
  }

  show();
  const controls =
    choice && switcher(choice, view.chosen, (chosen) => show({ chosen, shown: definition.first ?? Infinity }));
  return panel({ controls, ...definition }, body);
}

const columnsOf = ({ columns }, rows, chosen) =>
  (typeof columns === "function" ? columns(rows, chosen) : columns).filter(Boolean);

const totalOf = ({ total }, answer, rows) =>
  total ? total(answer, rows) : answer.next_offset === null ? rows.length : null;

function reasonFor({ none }, answer, chosen) {
  return (
    (typeof none === "function" ? none(answer, chosen) : none) ||
    answer.notes?.join(" ") ||
    "There is nothing to show for these reviews."
  );
}

function extent(shown, fetched, total, more) {
  if (total !== null && shown >= total) return h("span");
  const all = total !== null ? whole(total) : fetched > shown && `at least ${whole(fetched)}`;
  const text = all ? `${whole(shown)} of ${all}` : `The first ${whole(shown)}`;
  return h("span.extent", text, more && action(more, "Show more", "link", { dataset: { key: "more" } }));
}

function chosenOf({ key, options, initial = options[0][0] }) {
  const wanted = current()[key];
  return options.some(([value]) => value === wanted) ? wanted : initial;
}

// Buttons, or for many options a list. Either changes only its card, so the focus stays.
function switcher({ key, name, options, asList }, chosen, choose) {
  const pick = (value) => {
    remember({ [key]: value });
    choose(value);
  };
  if (asList || options.length > 5 || options.some(([, text]) => text.length > 14)) {
    const entries = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
    return h("select", { ariaLabel: name, onchange: ({ target }) => pick(target.value) }, entries);
  }
  const buttons = options.map(([value, text]) =>
    h("button", { type: "button", value, ariaPressed: `${value === chosen}` }, text),
  );
  const onclick = ({ target }) => {
    if (!buttons.includes(target)) return;
    for (const button of buttons) button.ariaPressed = `${button === target}`;
    pick(target.value);
  };
  return options.length > 1 && h("div.segments", { role: "group", ariaLabel: name, onclick }, buttons);
}

// All rows, with the columns of the table, and the corpus and slice that they are about.
async function saveCsv(definition, query, chosen) {
  const { title, route, slice, select = (rows) => rows } = definition;
  const answer = await ask(route, query);
  const rows = select(answer.rows, chosen);
  const columns = columnsOf(definition, rows, chosen);
  const about = [current().corpus, definition.sliceName ?? sliceName(slice ?? {})];
  const total = totalOf(definition, answer, rows);
  const cut =
    (total === null || total > rows.length) &&
    `the first ${whole(rows.length)}${total ? ` of ${whole(total)}` : ""} rows`;
  const lines = rows.map((row) => [...columns.map(({ plain }) => plain(row)), ...about]);
  download([about[0], title, about[1], cut].filter(Boolean).join(" - "), [
    [...columns.map(({ csvName }) => csvName), "Corpus", "Filters"],
    ...lines,
  ]);
  return cut && `The file has ${cut}.`;
}
