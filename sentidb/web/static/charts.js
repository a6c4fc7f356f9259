// Plotly, in the explorer's look.

import { h } from "./dom.js";

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

// Plotly reads a few HTML tags in its labels.
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function chart(traces, { xaxis, yaxis, height = 270, ...layout }, onclick) {
  const element = h("div.chart", { style: `height: ${height}px; overflow: hidden` });
  const axis = { gridcolor: colour("line"), zerolinecolor: colour("neutral"), automargin: true, fixedrange: !onclick };
  const look = {
    height,
    font: { family: getComputedStyle(document.documentElement).fontFamily, size: 12, color: colour("muted") },
    margin: { l: 8, r: 8, t: 8, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
    hoverlabel: { bgcolor: "white", bordercolor: colour("line"), font: { color: colour("ink") } },
    xaxis: { ...axis, showgrid: false, ...xaxis },
    yaxis: { ...axis, ...yaxis },
    ...layout,
  };
  // Plotly measures the element, so it must be on the page first.
  queueMicrotask(async () => {
    if (!element.isConnected) return;
    await Plotly.newPlot(element, traces, look, { displayModeBar: false, responsive: true });
    if (onclick) element.on("plotly_click", ({ points }) => onclick(points[0].customdata));
  });
  return element;
}

export const column = (rows, name) => rows.map((row) => row[name]);

const PERIOD_FORMATS = { day: "%-d %b %Y", week: "%-d %b %Y", month: "%b %Y", quarter: "%Y-Q%q", year: "%Y" };

// Plotly would put its ticks between a few periods, and name them as days.
export function timeAxis(starts, step) {
  const format = PERIOD_FORMATS[step];
  return { type: "date", hoverformat: format, ...(starts.length <= 8 && { tickvals: starts, tickformat: format }) };
}

// The step that gives a readable number of points, each with enough reviews.
export function stepFor({ reviews, first_day, last_day }) {
  const days = (new Date(last_day) - new Date(first_day)) / 86_400_000;
  const points = Math.min(100, Math.max(6, reviews / 20));
  const steps = Object.entries({ day: 1, week: 7, month: 30, quarter: 91 });
  return steps.find(([, length]) => days / length <= points)?.[0] ?? "year";
}
