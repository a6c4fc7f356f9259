"""Names of authors and items, and ids."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from sentidb.dumps.rows import as_text

_NO_NAME = frozenset({"", "nan", "NaN", "null", "NULL", "None", "N/A", "n/a", "#N/A", "\\N"})
_ANYBODY = "user|customer|client|guest|member|buyer|purchaser|shopper|reviewer|travell?er|employee|"
_ANYBODY += "(?:be)?nutzer(?:in)?|kund(?:e|in)|gast|käufer(?:in)?|mitglied|mitarbeiter(?:in)?"
_NOBODY = "anon|anonym(?:ous|e[rs]?|i[sz]ed|isiert)?|unknown|unbekannt(?:er)?|deleted|gelöscht(?:er)?|removed|hidden"
_PLACEHOLDER = re.compile(
    rf"\W*(?:(?:an?|eine?) )?(?:(?:[^\W\d]+[ -]){{0,2}}(?:{_ANYBODY})|{_NOBODY}|no name|ohne namen?|k\W*a)?\W*",
    re.IGNORECASE,
)


def read_name(value: Any) -> str | None:
    """Without padding, in one Unicode form, and whole again where it went through a column of floats."""
    name = (value if type(value) is str else as_text(value)).strip()
    if name.startswith('="') and name.endswith('"'):  # keeps a spreadsheet from dropping leading zeros
        name = name[2:-1]
    if name.endswith(".0") and name[:-2].isdigit():
        return name[:-2]
    return None if name in _NO_NAME else name if name.isascii() else unicodedata.normalize("NFC", name)


@lru_cache(maxsize=4096)
def is_named(author: str | None) -> bool:
    """Whether it stands for one person, as "Anonymous" and "Amazon Customer" do not."""
    return author is not None and not (len(author) < 50 and _PLACEHOLDER.fullmatch(author))
