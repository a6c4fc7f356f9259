"""Words placed by how common they are and which way they lean."""

import math
from collections.abc import Sequence

from sentidb.charts.drawing import COLOURS, WIDTH, Chart, Drawing, Row, counted, scale, shortened, spelt, text_width

_NAME_HEIGHT = 15
_LONGEST_NAME = 150


def word_map(rows: Sequence[Row], *, width: int = WIDTH, height: int = 560) -> Chart:
    """Each word is a dot, or where there is room its name. The clearest words get the room."""
    words = [(place, row) for place, row in enumerate(rows) if row["leaning"] is not None and row["df"]]
    sheet = Drawing.sheet(width, height, "Words by frequency and leaning")
    if not words:
        sheet.text(width / 2, height / 2, "Leanings need both positive and negative reviews.", anchor="middle")
        return sheet.chart()
    sizes = [math.log10(row["df"]) for _, row in words]
    leanings = [0.0] + [float(row["leaning"]) for _, row in words]
    bottom = height - 42
    x = scale(min(sizes), max(sizes), 40, width - 30)
    y = scale(min(leanings), max(leanings), bottom - 28, 28)

    factors = (1, 2, 5) if width / (max(sizes) - min(sizes) or 1) > 170 else (1,)
    for reviews in (factor * 10**power for power in range(math.ceil(max(sizes)) + 1) for factor in factors):
        if min(sizes) <= (size := math.log10(reviews)) <= max(sizes):
            sheet.line(x(size), 20, x(size), bottom - 20)
            sheet.text(x(size), bottom + 10, f"{reviews:,}", anchor="middle")
    sheet.line(0, y(0), width, y(0), "neutral")
    sheet.text(0, 8, "↑ more in positive reviews", "positive", font_weight=600)
    sheet.text(0, bottom - 8, "↓ more in negative reviews", "negative", font_weight=600)
    sheet.text(width / 2, bottom + 30, "Reviews that use the word", anchor="middle")

    # Names lie above all dots, so that a click on a name never reaches another word.
    dots, names = sheet.add("g", fill_opacity=0.25), sheet.add("g")
    taken: list[tuple[float, float, float]] = []
    for place, row in sorted(words, key=lambda word: -abs(word[1]["log_odds_z"] or 0)):
        name = shortened(spelt(row), _LONGEST_NAME)
        across, down, half = x(math.log10(row["df"])), y(row["leaning"]), text_width(name) / 2 + 2
        middle = min(max(across, half), width - half)
        tooltip, tone = f"{spelt(row)}: {counted(row['df'], 'review')}", _tone(row)
        if all(abs(down - at_y) >= _NAME_HEIGHT or abs(middle - at_x) >= half + its for at_x, at_y, its in taken):
            taken.append((middle, down, half))
            mark = names.mark(place, tooltip)
            mark.add("rect", x=middle - half, y=down - 7, width=2 * half, height=14, fill="white", fill_opacity=0.85)
            mark.text(middle, down, name, tone, "middle")
        else:
            dots.mark(place, tooltip, "g").add("circle", cx=across, cy=down, r=2.5, fill=COLOURS[tone])
    return sheet.chart()


def _tone(word: Row) -> str:
    # A word that one class never uses has a small z, however common it is in the other.
    if abs(word["log_odds_z"] or 0) < 1.96 and abs(word["leaning"]) < 5:
        return "muted"
    return "positive" if word["leaning"] > 0 else "negative"
