// What the pages need to know of a corpus and of the slice in force.

import { capitalisingNouns } from "./formats.js";
import { request, rowsOf } from "./requests.js";

const MOST_GROUPS = 500;

// Each also gets the languages that are `analysed`.
export async function corpora() {
  const { rows, analysed, capitalising } = await request("api/corpora?limit=10000");
  for (const code of capitalising) capitalisingNouns.add(code);
  return rows.map((row) => ({ ...row, analysed }));
}

let known = {};

// A row of `corpora`, with its `size`, its `fields`, and the `groupings` by which figures can be broken down.
// Those that are `named` are the likeliest to be wanted.
export async function described(row) {
  const key = JSON.stringify(row);
  if (known.key !== key) {
    const [[size], fields] = await Promise.all([rowsOf("summary"), rowsOf("fields")]);
    const groups = fields.filter(({ values, reviews }) => values > 1 && values <= Math.min(MOST_GROUPS, reviews / 3));
    const ranked = groups.toSorted((a, b) => readsAsNames(b) - readsAsNames(a) || b.reviews - a.reviews);
    const [groupings, named] = [ranked, ranked.filter(readsAsNames)].map((some) => [
      ...(row.several_items ? ["item"] : []),
      ...some.map(({ field }) => field),
    ]);
    const languages = (row.languages ?? []).filter(Boolean);
    known = {
      key,
      corpus: {
        ...row,
        name: row.corpus,
        languages,
        size,
        groupings,
        named,
        fields: [...new Set([...ranked, ...fields])],
      },
    };
  }
  return known.corpus;
}

// Nationalities and versions, and not counts, coordinates or addresses.
const readsAsNames = ({ examples }) =>
  examples.every((value) => value.length <= 30) && examples.some((value) => Number.isNaN(+value));

// When the slice's reviews were written, as rows of `start` and `reviews`.
export const calendar = (slice) => rowsOf("trend", { ...slice, by: "day" });
