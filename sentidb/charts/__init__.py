"""Each chart, defined once as plain SVG, for the explorer, the report and notebooks."""

from collections.abc import Callable, Sequence
from typing import Any

from sentidb.charts.bar_charts import bars, drivers, words
from sentidb.charts.drawing import Chart, Row
from sentidb.charts.trends import trend
from sentidb.charts.word_maps import word_map
from sentidb.errors import SentidbError

__all__ = ["Chart", "bars", "drivers", "plot", "trend", "word_map", "words"]

# The columns by which each chart knows its answer. The first that fits is taken.
_CHARTS: list[tuple[set[str], Callable[..., Chart]]] = [
    ({"aspect", "stars_lost"}, drivers),
    ({"lemma", "df", "leaning"}, word_map),
    ({"lemma", "log_odds_z"}, words),
    ({"reviews", "share", "share_low"}, trend),
    ({"reviews", "stars"}, trend),
]


def plot(rows: Sequence[Row], **options: Any) -> Chart:
    """The chart that suits an answer, known by its columns. The options are that chart's."""
    if not rows:
        raise SentidbError("There are no rows to plot.")
    for columns, draw in _CHARTS:
        if columns <= rows[0].keys():
            return draw(rows, **options)
    raise SentidbError("These rows have no chart. Trends, drivers, words and the word map have one.")
