import { h } from "../core/dom.js";
import { capitalised, languageName, moment, percent, signed, tone } from "../core/formats.js";
import { address, fill, request, withCommands } from "../core/requests.js";
import { note } from "../parts/cards.js";
import { command } from "../parts/causes.js";
import { form, select } from "../parts/forms.js";
import { figure, figures, heading } from "../parts/layout.js";
import { clauseSpans, marked, opinionChips } from "../parts/sentences.js";
import { chip } from "../parts/tables.js";

const TASKS = { binary: "Positive or negative", three: "Positive, neutral or negative", stars: "Stars" };

// The text stays out of the address, and so out of the browser's history.
export const classify = {
  title: "Classify",
  async draw({ corpus, state }) {
    const models = await request(address("models"));
    const name = ({ method, task, trained_at }) =>
      `${TASKS[task] ?? task} · ${method} · ${trained_at ? moment(trained_at) : "untrained"}`;
    const fields = [
      h("label.whole", "Text", h("textarea", { name: "text", required: true, placeholder: "Paste a review." })),
      select(
        "model",
        "Model",
        models.map((model, index) => [`${index}`, name(model)]),
      ),
      select(
        "language",
        "Language",
        [["", "Detect it"], ...corpus.analysed.map((code) => [code, languageName(code)])],
        state.language,
      ),
    ];
    const body = h("div.body");
    const result = h("section.card", { hidden: true, ariaLive: "polite" }, body);
    const send = (values) => {
      const [text, { method, task }] = [values.get("text"), models[values.get("model")]];
      result.hidden = false;
      fill(body, async () =>
        verdict(
          text,
          (
            await request(address("classify"), {
              texts: [text],
              method,
              task,
              language: values.get("language") || null,
            })
          )[0],
        ),
      );
    };
    return [
      heading("Classify", "What a model makes of a text. Nothing is stored."),
      h("section.card", form(fields, "Classify", send)),
      corpus.positive > 0 &&
        corpus.negative > 0 &&
        !models.some((model) => model.trained_at) &&
        note(withCommands(`${command("train", corpus.name)} learns a more accurate model from this corpus’s ratings.`)),
      result,
    ];
  },
};

function verdict(text, { label, stars, probability, language, evidence, opinions, note: remark }) {
  const all = evidence.filter((entry) => entry.kind === "word");
  const words = all.filter((word) => Math.abs(word.weight) >= Math.abs(all[0].weight) / 6);
  return [
    figures(
      figure("Verdict", capitalised(label ?? "none"), "", {
        colour: ["positive", "negative"].includes(label) ? label : "",
      }),
      stars != null && figure("Stars", `${+stars.toFixed(1)} ★`),
      probability != null && figure("Probability", percent(probability)),
      language && figure("Language", capitalised(languageName(language))),
    ),
    remark && note(withCommands(remark)),
    h("p.evidence", marked(text, clauseSpans(opinions))),
    h(
      "div",
      h("h2", "Opinions"),
      opinions.length ? opinionChips(opinions, false) : note("It finds no praise or criticism of anything."),
    ),
    words.length > 0 &&
      h(
        "div",
        h("h2", "What weighed most in the verdict"),
        h(
          "div.chips",
          words.map((word) => chip(`${word.text} ${signed(word.weight)}`, tone(word.weight))),
        ),
      ),
  ];
}
