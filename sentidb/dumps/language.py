"""The language of a text."""

import pycld2


def detect_language(text: str, fallback: str) -> str:
    """The text's ISO 639-1 code, or `fallback` where the text does not show it."""
    try:
        reliable, _, found = pycld2.detect(text[:400], isPlainText=True)
    except pycld2.error:
        return fallback
    return str(found[0][1]) if reliable and found[0][1] in ("en", "de") else fallback
