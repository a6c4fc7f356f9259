"""Ratings, or a share of the reviews, over time or over a field's values."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from sentidb.charts import time_axis
from sentidb.charts.drawing import COLOURS, WIDTH, Chart, Drawing, Row, counted, scale, shortened, text_width, ticks

_LEFT = 46
_LABELS = ("negative", "neutral", "positive", "unrated")


@dataclass(frozen=True)
class _Point:
    row: Row
    name: str
    x: float
    room: float
    after_cut: bool
    is_solid: bool


def trend(rows: Sequence[Row], *, step: str | None = None, width: int = WIDTH, height: int = 260) -> Chart:
    """Above, `share` or else mean `stars`, with its interval. Below, the reviews that each point rests on.

    The first column is a period's first day, or a field's value. `step` is day, week, month, quarter or year.
    """
    value = "share" if rows and "share" in rows[0] else "stars"
    sheet = Drawing.sheet(width, height, "Share of reviews" if value == "share" else "Ratings")
    if not rows:
        return sheet.chart()
    points = _placed(rows, step, width)
    floor = height - 24
    has_line = any(row[value] is not None for row in rows)
    split = 0.64 * floor if has_line else 0
    if has_line:
        _draw_line(sheet, points, value, width, split - 12)
    _draw_reviews(sheet, points, split + 8, floor, width, by_label=value == "stars")
    _draw_names(sheet, points, floor, width)
    for place, point in enumerate(points):
        sheet.mark(place, _tooltip(point, value), "g").box(point.x - point.room / 2, 0, point.room, floor, None)
    return sheet.chart()


def _placed(rows: Sequence[Row], step: str | None, width: int) -> list[_Point]:
    places = [row.get("start") or next(iter(row.values())) for row in rows]
    enough = _enough([row["reviews"] for row in rows])
    solid = [row["reviews"] >= enough for row in rows]
    if all(isinstance(place, date) for place in places):
        step = step or time_axis.step_of(places)
        names = [time_axis.name_of(place, step) for place in places]
        slots = time_axis.slots(places, step, solid.index(True))
    else:
        names = ["none" if place is None else str(place) for place in places]
        slots = [time_axis.Slot(number, 1, False) for number in range(len(rows))]
    pixels = (width - _LEFT - 4) / (slots[-1].start + slots[-1].width)
    return [
        _Point(row, name, _LEFT + pixels * (slot.start + slot.width / 2), pixels * slot.width, slot.after_cut, is_solid)
        for row, name, slot, is_solid in zip(rows, names, slots, solid, strict=True)
    ]


def _enough(sizes: list[int]) -> float:
    """A point with fewer reviews would set the scale, and look like a change."""
    usual = sum(size * size for size in sizes) / (sum(sizes) or 1)
    return min(10, usual / 2)


def _interval(row: Row, value: str) -> tuple[float, float]:
    if value == "share":
        return float(row["share_low"]), float(row["share_high"])
    margin = 1.96 * float(row.get("stars_error") or 0)
    return float(row["stars"]) - margin, float(row["stars"]) + margin


def _draw_line(sheet: Drawing, points: list[_Point], value: str, width: int, bottom: float) -> None:
    known = [point for point in points if point.row[value] is not None]
    solid = [point for point in known if point.is_solid] or known
    values = [float(point.row[value]) for point in solid]
    if value == "share":
        usual_high = statistics.median(float(point.row["share_high"]) for point in solid)
        marks = ticks(0, min(1, 1.2 * max(*values, usual_high)) or 0.01)
    else:
        marks = ticks(max(1, min(values) - 0.25), min(5, max(values) + 0.25))
    y = scale(marks[0], marks[-1], bottom, 10)
    for mark in marks:
        sheet.line(_LEFT, y(mark), width, y(mark))
        sheet.text(_LEFT - 6, y(mark), f"{100 * mark:g}%" if value == "share" else f"{mark:g} ★", anchor="end")

    colour = COLOURS["accent"]
    for run in _runs(points, value):
        edges = [_interval(point.row, value) for point in run]
        band = _path(run, [low for low, _ in edges], y) + _path(run, [high for _, high in edges], y)[::-1]
        line = _path(run, [point.row[value] for point in run], y)
        sheet.add("polygon", points=" ".join(band), fill=colour, fill_opacity=0.12)
        sheet.add(
            "polyline", points=" ".join(line), fill="none", stroke=colour, stroke_width=2, stroke_linejoin="round"
        )
    for point in (point for point in known if marks[0] <= point.row[value] <= marks[-1]):
        paint = {"fill": colour} if point.is_solid else {"fill": "white", "stroke": COLOURS["neutral"]}
        sheet.add("circle", cx=point.x, cy=y(point.row[value]), r=3 if point.room > 14 else 1.5, **paint)


def _runs(points: list[_Point], value: str) -> list[list[_Point]]:
    """The solid points, in stretches that no cut interrupts."""
    runs: list[list[_Point]] = [[]]
    for point in points:
        if point.after_cut:
            runs.append([])
        if point.is_solid and point.row[value] is not None:
            runs[-1].append(point)
    return [run for run in runs if len(run) > 1]


def _path(points: list[_Point], values: list[float], y: Callable[[float], float]) -> list[str]:
    return [f"{point.x:.1f},{y(value):.1f}" for point, value in zip(points, values, strict=True)]


def _draw_reviews(
    sheet: Drawing, points: list[_Point], top: float, floor: float, width: int, *, by_label: bool
) -> None:
    most = max(point.row["reviews"] for point in points) or 1
    labels = [label for label in _LABELS if by_label and any(point.row.get(label) for point in points)]
    start = top + 16
    for point in points:
        base, thickness = floor, min(40.0, 0.75 * point.room)
        for column, colour in [(label, label) for label in labels] or [("reviews", "unrated")]:
            tall = (floor - start) * point.row[column] / most
            base -= tall
            if tall:
                sheet.box(point.x - thickness / 2, base, thickness, tall, colour, fill_opacity=0.85)
    sheet.line(_LEFT, floor, width, floor, "neutral")
    sheet.text(_LEFT - 6, start + 4, f"{most:,}", anchor="end")
    sheet.text(_LEFT, top + 4, "Reviews")
    x = _LEFT + text_width("Reviews") + 8
    for label in labels:
        sheet.box(x, top, 8, 8, label, rx=2, fill_opacity=0.85)
        sheet.text(x + 11, top + 4, label)
        x += text_width(label) + 14


def _draw_names(sheet: Drawing, points: list[_Point], floor: float, width: int) -> None:
    free_from, before = -math.inf, points[0]
    for point in points:
        if point.after_cut:
            sheet.text((before.x + point.x) / 2, floor, "//", anchor="middle")
        name = shortened(point.name, 110)
        half = text_width(name) / 2
        if point.x - half >= max(0, free_from) and point.x + half <= width:
            sheet.line(point.x, floor, point.x, floor + 4, "neutral")
            sheet.text(point.x, floor + 14, name, anchor="middle")
            free_from = point.x + half + 14
        before = point


def _tooltip(point: _Point, value: str) -> str:
    row = point.row
    if row[value] is None:
        return f"{point.name}: {counted(row['reviews'], 'review')}"
    figure = f"{row['share']:.1%} of" if value == "share" else f"{row['stars']:.2f} ★ from"
    return f"{point.name}: {figure} {counted(row.get('counted') or row['reviews'], 'review')}"
