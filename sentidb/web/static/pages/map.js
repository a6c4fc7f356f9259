import { card, empty } from "../cards.js";
import { chart, colour, column, plain } from "../charts.js";
import { WORD_CLASSES, signed, spelt, tone, whole } from "../dom.js";
import { filters, select } from "../forms.js";
import { heading } from "../parts.js";
import { link, slice } from "../state.js";

const HEIGHT = 600;
const NEEDS_RATINGS = "Scores need both positive and negative reviews.";

// A word that one class never uses has a small z, however common it is in the other.
const isClear = ({ log_odds_z, leaning }) => Math.abs(log_odds_z) >= 1.96 || Math.abs(leaning) >= 5;

export function map(corpus, { pos }) {
  const classes = Object.entries(WORD_CLASSES).map(([tag, name]) => [tag, `${name}s`]);
  return [
    heading("Word map", "Which words lean which way, and how common they are."),
    filters(corpus, select("pos", "Words", [["", "Content words"], ...classes])),
    card({
      title: "Polarity against frequency",
      about: "Click a word to open it, drag to zoom, double-click to go back. Grey words may lean by chance.",
      route: "word-map",
      query: { ...slice(), pos },
      draw,
      none: NEEDS_RATINGS,
    }),
  ];
}

function draw(rows) {
  if (rows.every((row) => row.leaning === null)) return empty(NEEDS_RATINGS);
  const named = withRoom(rows);
  const points = {
    x: column(rows, "df"),
    y: column(rows, "leaning"),
    customdata: rows,
    mode: "markers+text",
    text: rows.map((row) => (named.has(row) ? plain(spelt(row)) : "")),
    textposition: "top center",
    textfont: { color: colour("ink") },
    hoverinfo: "text",
    hovertext: rows.map((row) => `<b>${plain(spelt(row))}</b> ${row.pos}<br>${whole(row.df)} reviews, z ${signed(row.log_odds_z)}`),
    marker: {
      size: rows.map((row) => (named.has(row) ? 8 : 6)),
      opacity: rows.map((row) => (named.has(row) ? 1 : 0.3)),
      line: { width: 0 },
      color: rows.map((row) => colour(isClear(row) ? tone(row.leaning) : "neutral")),
    },
  };
  const layout = {
    height: HEIGHT,
    xaxis: { type: "log", dtick: "D2", minorloglabels: "complete", tickformat: ",d", title: { text: "Reviews that use the word" } },
    yaxis: { title: { text: "← negative     leaning, in bits     positive →" } },
  };
  return chart([points], layout, ({ lemma, pos, language }) => (location.hash = link("word", { word: lemma, pos, in: language })));
}

// The words whose names fit without overlapping, the clearest first.
function withRoom(rows) {
  const scale = (values, pixels) => {
    const span = Math.max(...values) - Math.min(...values) || 1;
    return values.map((value) => (value / span) * pixels);
  };
  const xs = scale(column(rows, "df").map(Math.log), 0.75 * document.querySelector("main").clientWidth);
  const ys = scale(column(rows, "leaning"), 0.8 * HEIGHT);
  const boxes = rows.map((row, index) => ({ row, x: xs[index], y: ys[index], half: 3.5 * row.lemma.length + 6 }));
  const placed = [];
  for (const box of boxes.sort((a, b) => Math.abs(b.row.log_odds_z) - Math.abs(a.row.log_odds_z))) {
    const clear = (other) => Math.abs(other.x - box.x) > other.half + box.half || Math.abs(other.y - box.y) > 24;
    if (placed.every(clear)) placed.push(box);
  }
  return new Set(column(placed, "row"));
}
