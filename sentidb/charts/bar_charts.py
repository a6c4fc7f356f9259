"""Rankings as horizontal bars."""

from collections.abc import Callable, Sequence

from sentidb.charts.drawing import WIDTH, Chart, Drawing, Row, counted, number, scale, shortened, spelt, text_width

_LINE = 28
_GAP = 10
_NARROWEST_WITH_NOTES = 420


def bars(
    rows: Sequence[Row],
    name: str | Callable[[Row], str],
    value: str,
    *,
    interval: tuple[str, str] | None = None,
    form: str = ",.0f",
    unit: str = "",
    colour: str | None = None,
    note: Callable[[Row], str] | None = None,
    description: str = "",
    width: int = WIDTH,
) -> Chart:
    """One bar for each row, in their order. `name`, `value` and `interval` are columns, and `form` a format.

    `colour` is positive, negative, accent or neutral; by default the value's sign decides.
    """
    names = [name(row) if callable(name) else str(row[name]) for row in rows]
    figures = ["–" if row[value] is None else number(row[value], form) + unit for row in rows]
    notes = [note(row) if note else "" for row in rows]
    left = min(0.4 * width, max(map(text_width, names), default=0) * 13 / 12)
    notes_width = max(map(text_width, notes), default=0) + _GAP if note and width >= _NARROWEST_WITH_NOTES else 0
    figures_end = width - notes_width - 1
    right = figures_end - max(map(text_width, figures), default=0) - _GAP
    extent = [0.0] + [float(row[column]) for row in rows for column in (value, *(interval or ())) if row[column]]
    x = scale(min(extent), max(extent), left + _GAP, right)

    sheet = Drawing.sheet(width, _LINE * len(rows), description or f"{value}, as bars")
    sheet.line(x(0), 0, x(0), _LINE * len(rows))
    for place, row in enumerate(rows):
        middle = _LINE * (place + 0.5)
        ends = [row[column] for column in interval or () if row[column] is not None]
        likely = f" (probably {number(ends[0], form)} to {number(ends[1], form)})" if len(ends) == 2 else ""
        mark = sheet.mark(place, f"{names[place]}: {figures[place]}{likely}{notes[place] and ', '}{notes[place]}")
        mark.box(0, middle - _LINE / 2, width, _LINE, None)
        mark.text(0, middle, shortened(names[place], left * 12 / 13 + 0.01), "ink", font_size=13)
        if row[value]:
            start, end = sorted((x(0), x(row[value])))
            tone = colour or ("positive" if row[value] > 0 else "negative")
            mark.box(start, middle - 7, max(1.0, end - start), 14, tone, rx=3, fill_opacity=0.8)
        if likely:
            mark.line(x(ends[0]), middle, x(ends[1]), middle, "ink")
            for edge in ends:
                mark.line(x(edge), middle - 3, x(edge), middle + 3, "ink")
        mark.text(figures_end, middle, figures[place], "ink", "end", font_weight=600)
        if notes_width:
            mark.text(width - 1, middle, notes[place], anchor="end")
    return sheet.chart()


def drivers(rows: Sequence[Row], *, gains: bool = False, width: int = WIDTH) -> Chart:
    """The stars that each aspect's complaints go with losing; with `gains`, those that its praise goes with."""
    value, count, noun = (
        ("stars_earned", "praises", "compliment") if gains else ("stars_lost", "complaints", "complaint")
    )
    return bars(
        rows,
        "aspect",
        value,
        interval=(f"{value}_low", f"{value}_high"),
        form=".3f" if max((abs(row[value] or 0) for row in rows), default=0) < 0.05 else ".2f",
        unit=" ★",
        colour="positive" if gains else "negative",
        note=lambda row: counted(row[count], noun),
        description=f"Stars {'earned' if gains else 'lost'}, by aspect",
        width=width,
    )


def words(rows: Sequence[Row], *, colour: str | None = None, width: int = WIDTH) -> Chart:
    return bars(rows, spelt, "log_odds_z", form=".1f", colour=colour, description="Words by log-odds z", width=width)
