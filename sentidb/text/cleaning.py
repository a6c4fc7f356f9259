"""Resolves markup, entities, misread and invisible characters, and remembers where each character came from."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

PARAGRAPH_BREAK = "\u2029"

_BLOCK_TAGS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|table|blockquote"
_INLINE_TAGS = "a|b|i|u|em|strong|span|font|img|input|small|sub|sup|td|th|video"
# Only known tags with well-formed attributes are markup: "<3" and "a <b or c> d" are text.
_ATTRIBUTES = r"""(?:\s{1,9}[\w-]{1,40}=(?:"[^"<>]{0,2000}"|'[^'<>]{0,2000}'|[^\s"'<>]{1,2000})){0,20}"""
_TAG = rf"/?(?i:(?P<block>{_BLOCK_TAGS})|{_INLINE_TAGS}){_ATTRIBUTES}\s{{0,9}}/?(?:>|&gt;)"
_BLOCK_CODES = r"quote|o?list|\*|h[1-6]|hr|table|tr"
_INLINE_CODES = "b|i|u|s|url|img|color|size|font|center|spoiler|td|th|code|noparse|strike|previewyoutube"
_BBCODE = rf"/?(?i:(?P<bbblock>{_BLOCK_CODES})|{_INLINE_CODES})(?:=[^\[\]\n]{{1,500}})?\]"
# UTF-8 that was read as Windows-1252: the first bytes that are common, and those that can follow them.
_MISREAD_FIRST = "ÂÃÅâðï"
_MISREAD_NEXT = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff"
_CONTROL = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
_SURROGATE = "\ud800-\udfff"
_ACCENT = "\u0300-\u036f"
_INVISIBLE_CHARACTER = re.compile(f"[{_INVISIBLE}]")
_CONTROL_CHARACTER = re.compile(f"[{_CONTROL}]")
# Starting with one character class lets the engine skip plain text quickly.
_DIRT = re.compile(
    rf"[<&\[_'{_MISREAD_FIRST}{_INVISIBLE}{_CONTROL}{_SURROGATE}{_ACCENT}]"
    rf"(?:(?P<tag>(?:(?<=<)|(?<=&)lt;){_TAG})"
    r"|(?<=&)(?:amp;){0,3}(?P<entity>#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,9});"
    rf"|(?P<accent>(?<=[{_ACCENT}]))"
    rf"|(?P<bbcode>(?<=\[){_BBCODE})"
    r"|(?P<torn>(?:(?<=[a-zA-Z] ')|(?<=[nNI]')) (?=(?:[stdm]|re|ve|ll)\b))"
    r"|(?<=_)x00(?P<escape>[01][0-9A-F])_"
    rf"|(?P<misread>(?<=[{_MISREAD_FIRST}])[{_MISREAD_NEXT}]{{1,3}}(?:[{_MISREAD_FIRST}][{_MISREAD_NEXT}]{{1,3}}){{0,8}})"
    rf"|(?<![<&\[_'{_MISREAD_FIRST}]))"
)


def clean(text: str) -> str:
    """The text as the tokenizer sees it."""
    return clean_with_cuts(text)[0]


def as_quote(text: str) -> str:
    """The clean text on one line, for showing."""
    return " ".join(clean(text).split())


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


def clean_offsets(cuts: list[tuple[int, int]]) -> Callable[[int], int]:
    """Where a token's start or end in the text as it came lies in the clean text."""
    dropped = [0, *accumulate(count for _, count in cuts)]
    ends = [end + count for (end, _), count in zip(cuts, dropped[1:], strict=True)]
    return lambda offset: offset - dropped[bisect_right(ends, offset)]


def _changes(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _DIRT.finditer(text):
        start, end = match.span()
        if match["tag"] or match["bbcode"]:
            replacement = PARAGRAPH_BREAK if match["block"] or match["bbblock"] else " "
        elif match["escape"]:  # how Excel writes a control character
            replacement = "\n" if match["escape"] == "0A" else " "
        elif match["torn"]:  # "didn ' t"
            start, replacement = start - (text[start - 1] == " "), "'"
        elif match["misread"]:
            yield from _repairs(start, match[0])
            continue
        elif match["accent"] is not None:
            start = max(start - 1, 0)
            replacement = unicodedata.normalize("NFC", text[start:end])
        elif unicodedata.category(match[0][0]) == "Cs":
            replacement = "\ufffd"
        else:
            replacement = html.unescape(f"&{match['entity']};") if match["entity"] else match[0]
            replacement = _CONTROL_CHARACTER.sub(" ", _INVISIBLE_CHARACTER.sub("", replacement))
        # With at most one character, no token can end inside a replacement.
        if len(replacement) <= 1:
            yield start, end, replacement


def _repairs(start: int, misread: str) -> Iterator[tuple[int, int, str]]:
    """A change for each character that was meant. Each stands for as many misread ones as its share of the bytes."""
    from ftfy import fix_encoding

    meant = fix_encoding(misread)
    if meant == misread:
        return
    ends = list(accumulate(len(character.encode()) for character in meant))
    cuts = [start + len(misread) * end // ends[-1] for end in (0, *ends)]
    for (first, end), character in zip(pairwise(cuts), meant, strict=True):
        yield first, end, _CONTROL_CHARACTER.sub(" ", _INVISIBLE_CHARACTER.sub("", character))
