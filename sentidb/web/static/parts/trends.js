// A card with a trend, a control for its step, and the reviews behind each point.

import { calendar } from "../core/corpus.js";
import { capitalised } from "../core/formats.js";
import { STEPS, daysBetween, periodFrom, periodName } from "../core/periods.js";
import { filled, request } from "../core/requests.js";
import { during } from "../core/slices.js";
import { card } from "./cards.js";
import { chart } from "./charts.js";
import { column, number } from "./tables.js";

const MOST_POINTS = 400;

// `behind` gives the target of a period's slice and its row. Nothing, if the reviews have no dates.
export function trendCard({ slice, size }, { query, columns, behind, ...definition }) {
  if (!size.first_day) return null;
  return filled("div.later", async () => {
    const days = await calendar(slice);
    const reviews_by_day = Object.fromEntries(days.map(({ start, reviews }) => [start, reviews]));
    const { step: initial } = await request("chart/step", { reviews_by_day, of_shares: Boolean(query) });
    const span = daysBetween(size.first_day, size.last_day);
    // A run without reviews takes no room in the chart, so few days with reviews allow any step.
    const points = (step) => Math.min(days.length, span / STEPS[step]);
    const steps = Object.keys(STEPS).filter(
      (step) => step === initial || (points(step) <= MOST_POINTS && span >= STEPS[step]),
    );
    const target = (step) => (row) => behind(during(slice, periodFrom(row.start, step)), row);
    return card({
      route: "trend",
      slice,
      choice: { key: "step", name: "Step", options: steps.map((step) => [step, capitalised(step)]), initial },
      query: (by) => ({ ...query, by }),
      charted: true,
      columns: (rows, step) => [
        column(`${capitalised(step)} from`, "start", {
          show: (start) => periodName(periodFrom(start, step)),
          target: target(step),
        }),
        number("Reviews", "reviews"),
        ...columns,
      ],
      draw: (rows, { chosen }) => chart("trend", rows, target(chosen), { step: chosen }),
      ...definition,
    });
  });
}
