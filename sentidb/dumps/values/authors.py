"""Names of authors and items, and ids."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from sentidb.dumps.rows import as_text

_NO_NAME = frozenset({"", "nan", "NaN", "null", "NULL", "None", "N/A", "n/a", "\\N"})
# What a spreadsheet leaves of a name that starts like a formula, and of a long number.
_ERROR = re.compile(r"#(?:N/A|NV|NAME\?|(?:REF|BEZUG|VALUE|WERT|NUM|ZAHL|ERROR|DIV/0)!|#{3,})")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d")
_ANYBODY = "user|customer|client|guest|member|buyer|purchaser|shopper|reviewer|travell?er|employee|"
_ANYBODY += "(?:be)?nutzer(?:in)?|kund(?:e|in)|gast|käufer(?:in)?|mitglied|mitarbeiter(?:in)?"
_NOBODY = "anon|anonym(?:ous|e[rs]?|i[sz]ed|isiert)?|unknown|unbekannt(?:er)?|deleted|gelöscht(?:er)?|removed|hidden"
_PLACEHOLDER = re.compile(
    rf"\W*(?:(?:an?|eine?) )?(?:(?:[^\W\d]+[ -]){{0,2}}(?:{_ANYBODY})|{_NOBODY}|no name|ohne namen?|k\W*a)?\W*|0+|-1",
    re.IGNORECASE,
)


def read_name(value: Any) -> str | None:
    """Without padding, in one Unicode form, and whole again where it went through a column of floats."""
    name = (value if type(value) is str else as_text(value)).strip()
    if name.startswith('="') and name.endswith('"'):  # keeps a spreadsheet from dropping leading zeros
        name = name[2:-1]
    if name.endswith(".0") and name[:-2].isdigit():
        return name[:-2]
    if name in _NO_NAME or _ERROR.fullmatch(name):
        return None
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def is_rounded(name: str) -> bool:
    """Such as "7.65612E+16", which many numbers have become."""
    return bool(_ROUNDED.fullmatch(name))


@lru_cache(maxsize=4096)
def is_named(author: str | None) -> bool:
    """Whether it stands for one person, as "Anonymous", "Amazon Customer" and a guest's 0 do not."""
    return author is not None and not (len(author) < 50 and _PLACEHOLDER.fullmatch(author))
