// Numbers, dates and names, as the pages write them.

const formatter = (options) => {
  const { format } = new Intl.NumberFormat("en", options);
  return (value) => (value == null || Number.isNaN(value) ? "–" : format(value).replace("-", "−"));
};
const digits = (count) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

export const whole = formatter(digits(0));
export const hundredths = formatter({ ...digits(2), signDisplay: "negative" });
export const signed = formatter({ ...digits(2), signDisplay: "exceptZero" });
const [wholePercent, finePercent] = [0, 1].map((count) => formatter({ style: "percent", ...digits(count) }));
export const percent = (share) => (share > 0 && share < 0.03 ? finePercent : wholePercent)(share);
export const stars = (value) => (value == null ? "–" : `${hundredths(value)} ★`);
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const tone = (value) => (value > 0 ? "positive" : value < 0 ? "negative" : "");

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const quoted = (text) => `“${text}”`;
export const listed = (names, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(names);

export const day = (value) =>
  value ? new Date(value).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" }) : "";
export const moment = (value) => new Date(value).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

const languages = new Intl.DisplayNames("en", { type: "language" });
export const languageName = (code) =>
  /^[a-z]{2,3}(-[a-z]{2,4})?$/i.test(code) && code !== "und" ? languages.of(code) : "an unknown language";

export const WORD_CLASSES = { ADJ: "adjective", NOUN: "noun", VERB: "verb", ADV: "adverb", PROPN: "name" };
export const wordClass = (pos) => WORD_CLASSES[pos] ?? pos;

// Lemmas are stored in lower case, which looks wrong in a German noun. The server names such languages.
export const capitalisingNouns = new Set();
export const spelt = ({ lemma, pos, language }) =>
  pos === "NOUN" && capitalisingNouns.has(language) ? capitalised(lemma) : lemma;
