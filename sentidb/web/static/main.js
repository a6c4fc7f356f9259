// Draws the page that the address names.

import { corpora, described } from "./core/corpus.js";
import { action, dialog, h, replace } from "./core/dom.js";
import { counted, quoted } from "./core/formats.js";
import { dropRequests, failure, fill, orMistake, rowsOf } from "./core/requests.js";
import { current, go, link, remember, slice } from "./core/state.js";
import { aspect } from "./pages/aspect.js";
import { classify } from "./pages/classify.js";
import { compare } from "./pages/compare.js";
import { findings } from "./pages/findings.js";
import { lexicon } from "./pages/lexicon.js";
import { map } from "./pages/map.js";
import { search } from "./pages/search.js";
import { word } from "./pages/word.js";
import { empty } from "./parts/cards.js";
import { clearFilters } from "./parts/causes.js";
import { heading } from "./parts/layout.js";
import { sliceBar } from "./parts/slice_bar.js";

// A page's `draw` gets a view: {corpus, state}, and if the page is `sliced`, the `slice` and its `size`.
const PAGES = new Map(Object.entries({ overview: findings, aspect, compare, search, map, word, lexicon, classify }));
const main = document.querySelector("main");

function corpusLinks(all, page) {
  const entry = ({ corpus, reviews }) =>
    action(
      `#/${page}?${new URLSearchParams({ corpus })}`,
      [h("b", corpus), h("small", counted(reviews, "review"))],
      "field",
    );
  return h("div.options", all.map(entry));
}

function drawHeader(all, { corpus, page }) {
  const found = all.some((row) => row.corpus === corpus);
  const choose = () => dialog("picker", "Choose the reviews", corpusLinks(all, "overview"));
  replace(
    document.querySelector("#corpus"),
    all.length > 0 &&
      action(choose, h("span", found ? corpus : "Choose the reviews"), "button.menu", { ariaHasPopup: "dialog" }),
  );
  const entry = ([name, { title }]) => h("a", { href: link(name), ariaCurrent: name === page ? "page" : null }, title);
  replace(document.querySelector("nav"), found && [...PAGES].map(entry));
}

async function contents() {
  const all = await corpora();
  if (!current().corpus && all.length) remember({ corpus: all[0].corpus });
  const state = PAGES.has(current().page) ? current() : { ...current(), page: "overview" };
  const page = PAGES.get(state.page);
  const row = all.find(({ corpus }) => corpus === state.corpus);
  document.title = [page.title, state.corpus, "sentidb"].filter(Boolean).join(" · ");
  drawHeader(all, state);
  if (!all.length)
    return [
      heading("No reviews yet"),
      empty(
        "Load a file with `sentidb explore FILE`, or a sample with `sentidb demo`.",
        action(draw, "Look again", "button"),
      ),
    ];
  if (!row)
    return [
      heading(`There is no corpus ${quoted(state.corpus)}`, "It may have been deleted. These are here:"),
      h("section.card", corpusLinks(all, state.page)),
    ];
  if (!page.sliced) return page.draw({ corpus: await described(row), state });
  const [corpus, size] = await Promise.all([
    described(row),
    orMistake(rowsOf("summary", slice()).then(([size]) => size)),
  ]);
  if (size.reviews) return page.draw({ corpus, state, slice: slice(), size });
  const reason = corpus.reviews
    ? ["No review meets all of these conditions.", clearFilters()]
    : ["This corpus has no reviews."];
  return [
    heading(page.title),
    sliceBar(corpus),
    size instanceof Error ? failure(size, draw, clearFilters()) : empty(reason),
  ];
}

let shown;

async function draw() {
  dropRequests();
  for (const open of document.querySelectorAll("dialog")) open.close();
  if (!(await fill(main, contents))) return;
  const { page, corpus, aspect, word } = current();
  const [before, now] = [shown, JSON.stringify([page, corpus, aspect, word])];
  shown = now;
  if (!before || before === now) return;
  scrollTo(0, 0);
  if (!main.contains(document.activeElement)) main.querySelector("h1")?.focus({ preventScroll: true });
}

// A browser ignores a link to where it is, but after a failure that click means "again".
addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='#/']")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(address);
});
addEventListener("hashchange", draw);
draw();
