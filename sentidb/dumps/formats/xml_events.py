"""An XML document as the events of JSON: attributes and children are fields, and an element's text is a string."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from sentidb.dumps import limits
from sentidb.dumps.formats.outline import Event
from sentidb.dumps.rows import repair
from sentidb.dumps.unpacking.sources import Source
from sentidb.errors import SentidbError

_CHUNK = 2**18
_BLOCK_TAGS = frozenset({"p", "br", "div", "li", "ul", "ol"})
_HTML_TAGS = _BLOCK_TAGS | {"a", "b", "i", "u", "em", "strong", "span", "html"}
_START = re.compile(r"\s*(<\?xml|<!--|<!DOCTYPE (?!html)|<([\w:.-]+)[^<>]*>\s*<)", re.IGNORECASE)


def is_xml(head: str) -> bool:
    """Not so a web page, or Excel's own XML, whose cells have no names."""
    found = _START.match(head)
    other = re.search(r"(?i)<html|office:spreadsheet", head[:2000])
    return bool(found and not other and (found[2] or "").lower() not in _HTML_TAGS)


@dataclass
class _Element:
    line: int
    attributes: dict[str, str]
    text: list[str] = field(default_factory=list)
    size: int = 0
    opened: bool = False  # it has been given as an object
    markup: int = 0  # how many elements within its text are open


class _Converter:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._open: list[_Element] = []
        self.events: list[Event] = []
        # Without a handler for them, outside references are never fetched.
        parser = self.parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.UseForeignDTD(True)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = lambda name, _: self._text(f"&{name};")
        parser.EntityDeclHandler = self._refuse_entity

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self.parser.CurrentLineNumber
        if self._open:
            parent = self._open[-1]
            if parent.markup or (not parent.opened and (tag in _HTML_TAGS or "".join(parent.text).strip())):
                parent.markup += 1
                self._text("\n" * (tag in _BLOCK_TAGS))
                return
            self._as_object(parent)
            # Databases export <field name="rating">.
            name = attributes.pop("name") if tag.lower() in ("field", "column") and "name" in attributes else tag
            self.events.append((line, "map_key", name))
        kept = {name: value for name, value in attributes.items() if not name.startswith(("xmlns", "xsi:", "xml:"))}
        self._open.append(_Element(line, kept))

    def _text(self, text: str) -> None:
        if self._open and not (self._open[-1].opened and text.isspace()):
            element = self._open[-1]
            element.text.append(text)
            element.size += len(text)
            if element.size > limits.ROW_CHARACTERS:
                raise self._source.too_long(element.line)

    def _end(self, tag: str) -> None:
        element = self._open[-1]
        if element.markup:
            element.markup -= 1
            return
        self._open.pop()
        line, text = element.line, "".join(element.text).strip()
        if not (element.opened or element.attributes):
            self.events.append((line, "string", text) if text else (line, "null", None))
            return
        self._as_object(element)
        self.events += [(line, "map_key", "value"), (line, "string", text)] if text else []
        self.events.append((line, "end_map", None))

    def _as_object(self, element: _Element) -> None:
        if not element.opened:
            element.opened = True
            self.events.append((element.line, "start_map", None))
            for name, value in element.attributes.items():
                self.events += [(element.line, "map_key", name), (element.line, "string", value)]

    def _refuse_entity(self, name: str, *_: Any) -> None:
        raise SentidbError(f'{self._source.name} declares the entity "{name[:60]}". Save it with entities written out.')


def xml_events(source: Source) -> Iterator[Event]:
    converter = _Converter(source)
    try:
        with source.text() as text:
            chunk = text.read(_CHUNK).lstrip()
            while chunk:
                converter.parser.Parse(repair(chunk)[0])
                yield from converter.events
                converter.events.clear()
                chunk = text.read(_CHUNK)
        converter.parser.Parse("", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code).replace("no element found", "it ends too early")
        raise SentidbError(f"{source.name}, line {error.lineno}, is not valid XML: {cause}.") from None
    yield from converter.events
