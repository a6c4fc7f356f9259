"""What charts are drawn with: SVG elements, colours, scales and the measures of text."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from sentidb.errors import SentidbError
from sentidb.languages import capitalises_nouns

Row = Mapping[str, Any]

# Teal and orange stay apart for colour-blind readers, and each is dark enough for text on white.
COLOURS = {
    "positive": "#0b7a6e",
    "negative": "#c2471f",
    "neutral": "#aab4bf",
    "unrated": "#ccd4dd",
    "accent": "#2f5fd0",
    "ink": "#1b2733",
    "muted": "#5b6876",
    "line": "#e4e8ed",
}
WIDTH = 720
FONT_SIZE = 12

_FONTS = 'Inter, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, repr=False)
class Chart:
    """An `<svg>` element that needs no script, style sheet or font. Text in it is escaped."""

    svg: str

    def save(self, path: str | Path) -> None:
        if Path(path).suffix.lower() != ".svg":
            raise SentidbError(f'A chart is saved as SVG, so "{path}" should end in .svg.')
        Path(path).write_text(self.svg, encoding="utf-8")

    def __repr__(self) -> str:
        return "<sentidb chart: show it in a notebook, or .save('chart.svg')>"

    def _repr_svg_(self) -> str:
        return self.svg

    def __html__(self) -> str:
        return self.svg


class Drawing:
    """Draws into one element. Keywords are SVG attributes, with `_` for `-`."""

    def __init__(self, element: Element) -> None:
        self._element = element

    @classmethod
    def sheet(cls, width: float, height: float, description: str) -> "Drawing":
        attributes = _attributes(
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width:.0f} {height:.0f}",
            width=round(width),
            height=round(height),
            role="group",
            aria_label=description,
            font_family=_FONTS,
            font_size=FONT_SIZE,
            style="max-width: 100%; height: auto; background: white",
        )
        return cls(Element("svg", attributes))

    def add(self, tag: str, text: str | None = None, **attributes: Any) -> "Drawing":
        element = SubElement(self._element, tag, _attributes(**attributes))
        element.text = text and _NOT_IN_XML.sub("", text)
        return Drawing(element)

    def mark(self, row_number: int, tooltip: str, tag: str = "a") -> "Drawing":
        """What stands for one row. The explorer makes a link of it."""
        group = self.add(tag, data_row=row_number)
        group.add("title", tooltip)
        return group

    def text(self, x: float, y: float, text: str, colour: str = "muted", anchor: str = "start", **more: Any) -> None:
        """`y` is the middle of the line."""
        self.add("text", text, x=x, y=y + 4, fill=COLOURS[colour], text_anchor=anchor, **more)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = "line", **more: Any) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=COLOURS[colour], **more)

    def box(self, x: float, y: float, width: float, height: float, colour: str | None, **more: Any) -> None:
        """Without a colour, it only catches the pointer."""
        paint = {"fill": COLOURS[colour]} if colour else {"fill": "none", "pointer_events": "all"}
        self.add("rect", x=x, y=y, width=width, height=height, **paint, **more)

    def chart(self) -> Chart:
        return Chart(tostring(self._element, encoding="unicode"))


def _attributes(**attributes: Any) -> dict[str, str]:
    return {
        name.replace("_", "-"): f"{round(value, 2):g}" if isinstance(value, float) else _NOT_IN_XML.sub("", str(value))
        for name, value in attributes.items()
    }


def scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    """From values to pixels. A value outside the range stays at its edge."""
    if high <= low:
        return lambda value: (start + end) / 2
    return lambda value: start + (end - start) * min(1.0, max(0.0, (float(value) - low) / (high - low)))


def ticks(low: float, high: float, most: int = 4) -> list[float]:
    """Round values that span the range, in about `most` steps."""
    rough = (high - low) / most or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step + 1e-9)
    return [round(number * step, 10) for number in range(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)]


def text_width(text: str) -> float:
    """An estimate in pixels, on the generous side, since the reader's font is unknown."""
    return FONT_SIZE * sum(0.35 if c in "iljtfr.,:;'() " else 0.9 if c in "mwMW%★" else 0.62 for c in text)


def shortened(text: str, pixels: float) -> str:
    if text_width(text) <= pixels:
        return text
    text = text[: int(pixels / 4)]
    while text and text_width(text + "…") > pixels:
        text = text[:-1]
    return text.rstrip() + "…"


def number(value: float, form: str) -> str:
    return format(float(value), "z" + form if form[0] != "+" else "+z" + form[1:]).replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spelt(word: Row) -> str:
    """Lemmas are stored in lower case, which looks wrong in a German noun."""
    lemma: str = word["lemma"]
    return lemma.capitalize() if word.get("pos") == "NOUN" and capitalises_nouns(word.get("language")) else lemma
