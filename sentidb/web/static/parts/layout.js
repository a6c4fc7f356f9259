// The pieces at the top of a page.

import { action, h } from "../core/dom.js";

export const heading = (title, about, ...actions) =>
  h("div.heading", h("div", h("h1", { tabIndex: -1 }, title), about && h("p", about)), h("div.actions", actions));

export function figure(name, value, detail, { colour = "", target } = {}) {
  const contents = [h("span", name), h(`b.${colour}`, value), h("span", detail)];
  return target ? action(target, contents, "figure") : h("div.figure", contents);
}

export const figures = (...all) => h("div.figures", all);

// Links to other states of this page. Each is [text, address, whether it is the one shown].
export function tabs(name, all) {
  const tab = ([text, href, isShown]) =>
    h("a", { href, ariaCurrent: isShown ? "true" : null, dataset: { key: text } }, text);
  return h("div.slice", h("span.name", name), h("div.segments", all.map(tab)));
}
