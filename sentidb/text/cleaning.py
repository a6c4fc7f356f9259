"""Resolves markup, entities and invisible characters, and remembers where each character came from."""

import html
import re
import unicodedata
from collections.abc import Iterator

PARAGRAPH_BREAK = "\u2029"

_BLOCK_TAGS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|table|blockquote"
_INLINE_TAGS = "a|b|i|u|em|strong|span|font|img|input|small|sub|sup|td|th|video"
# Only known tags with well-formed attributes are markup: "<3" and "a <b or c> d" are text.
_ATTRIBUTES = r"""(?:\s{1,9}[\w-]{1,40}=(?:"[^"<>]{0,2000}"|'[^'<>]{0,2000}'|[^\s"'<>]{1,2000})){0,20}"""
_TAG = rf"/?(?i:(?P<block>{_BLOCK_TAGS})|{_INLINE_TAGS}){_ATTRIBUTES}\s{{0,9}}/?(?:>|&gt;)"
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff"
_CONTROL = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
_SURROGATE = "\ud800-\udfff"
_ACCENT = "\u0300-\u036f"
_INVISIBLE_CHARACTER = re.compile(f"[{_INVISIBLE}]")
_CONTROL_CHARACTER = re.compile(f"[{_CONTROL}]")
# Starting with one character class lets the engine skip plain text quickly.
_DIRT = re.compile(
    f"[<&{_INVISIBLE}{_CONTROL}{_SURROGATE}{_ACCENT}]"
    rf"(?:(?P<tag>(?:(?<=<)|(?<=&)lt;){_TAG})"
    r"|(?<=&)(?:amp;){0,3}(?P<entity>#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,9});"
    rf"|(?P<accent>(?<=[{_ACCENT}]))"
    r"|(?<![<&]))"
)


def clean(text: str) -> str:
    """The text as the tokenizer sees it."""
    return clean_with_cuts(text)[0]


def clean_with_cuts(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The clean text, and for each change the clean offset after it and how many characters it dropped."""
    if not _DIRT.search(text):
        return text, []
    parts, cuts = [], []
    done = length = 0
    for start, end, replacement in _changes(text):
        if start < done:
            continue
        parts += [text[done:start], replacement]
        length += start - done + len(replacement)
        cuts.append((length, end - start - len(replacement)))
        done = end
    return "".join(parts) + text[done:], cuts


def _changes(text: str) -> Iterator[tuple[int, int, str]]:
    """A replacement has at most one character, so no token can end inside one."""
    for match in _DIRT.finditer(text):
        start, end = match.span()
        if match["tag"]:
            replacement = PARAGRAPH_BREAK if match["block"] else " "
        elif match["accent"] is not None:
            start = max(start - 1, 0)
            replacement = unicodedata.normalize("NFC", text[start:end])
        elif unicodedata.category(match[0][0]) == "Cs":
            replacement = "\ufffd"
        else:
            replacement = html.unescape(f"&{match['entity']};") if match["entity"] else match[0]
            replacement = _CONTROL_CHARACTER.sub(" ", _INVISIBLE_CHARACTER.sub("", replacement))
        if len(replacement) <= 1:
            yield start, end, replacement
