// Why a page has nothing to show, and a step that helps. Each gives nothing if its cause does not apply.

import { action } from "../core/dom.js";
import { counted, languageName, listed } from "../core/formats.js";
import { NO_SLICE } from "../core/slices.js";
import { changed } from "../core/state.js";

const forShell = (word) =>
  /^[\w.:=/-]+$/.test(word) ? word : /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
export const command = (...words) => `\`sentidb ${words.map(forShell).join(" ")}\``;

export const clearFilters = () => action(changed(NO_SLICE), "Remove all filters", "button");

export const NO_DATES =
  "These reviews have no dates. If the file has a column of them, load it again with `--date COLUMN`.";

export function noAnalysis({ corpus, slice }) {
  const languages = slice.language ? [slice.language] : corpus.languages;
  if (languages.some((code) => corpus.analysed.includes(code))) return null;
  return [
    `These reviews are in ${listed(languages.map(languageName))}. sentidb stores them and counts their ratings, but reads only ${listed(corpus.analysed.map(languageName))}.`,
    slice.language && action(changed({ language: null }), "Show all languages", "button"),
  ];
}

function noRatings({ corpus, size }) {
  if (size.unrated < size.reviews) return null;
  return [
    "These reviews have no ratings, and this needs positive and negative reviews to set against each other.",
    `If the file has a column of ratings, load it again with \`--rating COLUMN\`. Otherwise ${command("label", corpus.name)} lets a model label them.`,
  ];
}

function oneClass({ corpus, size, slice }) {
  const missing = ["positive", "negative"].filter((label) => !size[label]);
  if (!missing.length) return null;
  const cause = `None of these ${counted(size.reviews, "review")} is ${listed(missing, "disjunction")}, and this needs both kinds to set against each other.`;
  if (missing.some((label) => !corpus.size[label])) return [cause, "Load reviews of the other kind into this corpus."];
  return [
    cause,
    slice.label || slice.stars
      ? action(changed({ label: null, stars: null }), "Show all ratings", "button")
      : clearFilters(),
  ];
}

export const noContrast = (view) => noAnalysis(view) ?? noRatings(view) ?? oneClass(view);
