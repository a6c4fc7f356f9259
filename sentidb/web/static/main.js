// Draws the page that the address names.

import { empty, failure } from "./cards.js";
import { h } from "./dom.js";
import { classify } from "./pages/classify.js";
import { compare } from "./pages/compare.js";
import { lexicon } from "./pages/lexicon.js";
import { map } from "./pages/map.js";
import { overview } from "./pages/overview.js";
import { search } from "./pages/search.js";
import { word } from "./pages/word.js";
import { address, ask, current, dropRequests, link } from "./state.js";

const PAGES = new Map([
  ["overview", ["Overview", overview]],
  ["map", ["Word map", map]],
  ["word", ["Word", word]],
  ["compare", ["Compare", compare]],
  ["lexicon", ["Lexicon", lexicon]],
  ["search", ["Search", search]],
  ["classify", ["Classify", classify]],
]);
const main = document.querySelector("main");
let corpora;

function drawSidebar(state) {
  const onchange = ({ target }) => (location.hash = `#/overview?${new URLSearchParams({ corpus: target.value })}`);
  const options = corpora.map(({ corpus }) => h("option", { value: corpus, selected: corpus === state.corpus }, corpus));
  document.querySelector("#corpus").replaceChildren(h("label", "Corpus", h("select", { onchange }, options)));
  const entry = ([page, [name]]) => h("a", { href: link(page), ariaCurrent: page === state.page ? "page" : null }, name);
  document.querySelector("nav").replaceChildren(...[...PAGES].map(entry));
}

async function contents() {
  corpora ??= (await ask("api/corpora?limit=1000")).rows;
  if (!corpora.length) return empty("There are no reviews yet. Run “sentidb demo” or “sentidb ingest”, and reload.");
  if (!current().corpus) history.replaceState(null, "", link(current().page, { corpus: corpora[0].corpus }));
  const state = current();
  const [name, page] = PAGES.get(state.page) ?? PAGES.get("overview");
  document.title = `${name} · ${state.corpus} · sentidb`;
  drawSidebar(state);
  const corpus = corpora.find((row) => row.corpus === state.corpus) ?? {};
  corpus.items ??= (await ask(address("items", { limit: 1000 }))).rows;
  return page(corpus, state);
}

async function draw() {
  dropRequests();
  main.ariaBusy = "true";
  const parts = await contents().catch((error) => (error.name === "AbortError" ? null : failure(error)));
  if (!parts) return;
  main.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.purge(plot));
  main.replaceChildren(...[parts].flat(Infinity).filter(Boolean));
  main.ariaBusy = "false";
  scrollTo(0, 0);
}

addEventListener("hashchange", draw);
draw();
