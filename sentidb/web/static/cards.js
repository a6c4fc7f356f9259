// A card is one request: its answer, its SQL and its CSV.

import { h, whole } from "./dom.js";
import { address, ask } from "./state.js";

const MAX_ROWS = 1000;
const MAX_CSV_ROWS = 10_000;

export const empty = (message) => h("p.empty", message);
export const failure = (error) => h("p.error", { role: "alert" }, error.message);

export function card({ title, about, route, query = {}, draw, none = "Nothing to show for these reviews.", half, paged }) {
  const body = h("div.body");
  const sql = h("pre", { hidden: true });
  const toggle = h("button.tool", { hidden: true, onclick: () => (sql.hidden = !sql.hidden) }, "SQL");
  const href = address(route, { ...query, limit: MAX_CSV_ROWS, format: "csv" });
  const csv = h("a.button.tool", { href, download: `${route}.csv`, title: `Up to ${whole(MAX_CSV_ROWS)} rows` }, "CSV");
  const header = h("header", h("div", h("h2", title), h("p", about)), toggle, csv);
  const section = h(half ? "section.card.half" : "section.card", header, sql, body);

  async function load(limit) {
    section.ariaBusy = "true";
    try {
      // One row more than is shown tells whether there are more.
      const answer = await ask(address(route, { ...query, limit: paged ? limit + 1 : limit }));
      const more = answer.rows.splice(limit).length > 0 && limit < MAX_ROWS;
      sql.textContent = answer.sql;
      toggle.hidden = !answer.sql;
      body.replaceChildren(
        h(
          "div",
          answer.rows.length ? draw(answer.rows, answer) : empty(none),
          answer.samples.map(({ counted, reviews }) =>
            h("p.note", `Counted on a random sample of ${whole(counted)} of ${whole(reviews)} reviews.`),
          ),
          more && h("button.more", { onclick: () => load(Math.min(3 * limit, MAX_ROWS)) }, "Show more"),
        ),
      );
    } catch (error) {
      body.replaceChildren(failure(error));
    }
    section.ariaBusy = "false";
  }

  load(query.limit ?? MAX_ROWS);
  return section;
}

export function showDialog(content) {
  const dialog = h("dialog", { closedBy: "any", onclose: () => dialog.remove() });
  dialog.append(h("form", h("button.tool", { type: "button", onclick: () => dialog.close() }, "Close")), content);
  document.querySelector("main").append(dialog);
  dialog.showModal();
}
