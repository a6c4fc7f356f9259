// The charts of sentidb.charts, drawn by the server for the width that they have here.

import { h } from "../core/dom.js";
import { fill, request } from "../core/requests.js";
import { go } from "../core/state.js";

const REDRAWN_AFTER_PIXELS = 40;

// `target` gives where a row's mark leads.
export function chart(kind, rows, target, options = {}) {
  const element = h(`div.chart.${kind}`, { ariaBusy: "true" });
  let drawnWidth = -Infinity;
  new ResizeObserver(() => {
    const width = element.clientWidth;
    if (!width || Math.abs(width - drawnWidth) < REDRAWN_AFTER_PIXELS) return;
    drawnWidth = width;
    fill(element, async () => {
      const { svg } = await request("chart", { kind, rows, width: Math.max(200, width), ...options });
      const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      for (const mark of drawing.querySelectorAll("[data-row]")) lead(mark, target(rows[mark.dataset.row]));
      return drawing;
    });
  }).observe(element);
  return element;
}

// Marks with a printed name are links. The others are too many for the keyboard, which has the card's table.
function lead(mark, target) {
  if (mark.localName === "a" && typeof target === "string") return mark.setAttribute("href", target);
  mark.onclick = typeof target === "string" ? () => go(target) : target;
  if (mark.localName !== "a") return;
  Object.assign(mark, { tabIndex: 0, role: "button", onkeydown: ({ key }) => key === "Enter" && target() });
}
