import { failure } from "../cards.js";
import { h, percent, signed, tone } from "../dom.js";
import { figure, heading, marked } from "../parts.js";
import { address, ask } from "../state.js";

// The text stays out of the address, and so out of the browser's history.
export function classify() {
  const box = h("textarea", { required: true, placeholder: "Paste a review in English or German." });
  const body = h("div.body");
  const result = h("section.card", { hidden: true }, body);
  const onsubmit = async (event) => {
    event.preventDefault();
    Object.assign(result, { hidden: false, ariaBusy: "true" });
    const text = box.value;
    body.replaceChildren(await ask(address("classify"), { texts: [text] }).then(([row]) => verdict(text, row), failure));
    result.ariaBusy = "false";
  };
  return [
    heading("Classify", "What the corpus's model makes of a text. Nothing is stored."),
    h("form", { onsubmit }, h("label.wide", "Text", box), h("button", { type: "submit" }, "Classify")),
    result,
  ];
}

function verdict(text, { label, score, probability, model, evidence, note }) {
  const all = evidence.filter((entry) => entry.kind === "word");
  const words = all.filter((word) => Math.abs(word.weight) >= Math.abs(all[0].weight) / 6);
  const spans = words.map((word) => ({ ...word, colour: tone(word.weight), title: signed(word.weight) }));
  const colour = ["positive", "negative"].includes(label) ? label : "";
  return h(
    "div",
    h("div.figures", figure("Label", h("div.name", label ?? "none"), note, colour), figure("Probability", percent(probability)), figure("Score", signed(score), model)),
    h("p.evidence", marked(text, spans)),
    words.length > 0 && [h("h3", "The words that weighed most"), words.map((word) => h(`span.chip.${tone(word.weight)}`, `${word.text} ${signed(word.weight)}`))],
  );
}
