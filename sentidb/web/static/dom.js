// Elements and formats. Strings only ever become text nodes, so a review cannot become markup.

export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) Object.assign(element, content);
    else if (content || content === 0) element.append(content);
  }
  return element;
}

const formatter = (options) => {
  const { format } = new Intl.NumberFormat("en", options);
  return (value) => (value == null ? "–" : format(value).replace("-", "−"));
};
const digits = (count) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

export const whole = formatter(digits(0));
export const tenths = formatter(digits(1));
export const hundredths = formatter(digits(2));
export const signed = formatter({ ...digits(2), signDisplay: "exceptZero" });
export const percent = formatter({ style: "percent" });
export const day = (value) =>
  value ? new Date(value).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" }) : "";
export const moment = (value) =>
  new Date(value).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const tone = (value) => (value > 0 ? "positive" : value < 0 ? "negative" : "");

export const LANGUAGES = { en: "English", de: "German" };
export const WORD_CLASSES = { ADJ: "Adjective", NOUN: "Noun", VERB: "Verb", ADV: "Adverb" };

// Lemmas are stored in lower case, which looks wrong in a German noun.
export const spelt = ({ lemma, pos, language }) =>
  language === "de" && pos === "NOUN" ? lemma[0].toUpperCase() + lemma.slice(1) : lemma;
