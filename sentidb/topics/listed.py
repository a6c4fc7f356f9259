"""The names that a language's topics.toml lists as meaning one thing."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from sentidb.languages import LANGUAGES

# Shorter parts of a compound are found by accident: "ton" in "karton".
_SHORTEST_PART = 4


@dataclass(frozen=True)
class Listed:
    titles: dict[str, str]  # what the topic of each key is called
    aspects: dict[str, list[str]]  # the keys of each name
    expressions: dict[str, list[str]]
    vague: frozenset[str]
    joins_compounds: bool

    def parts(self, aspect: str) -> list[str]:
        """What an aspect's name is made of, the part that says most of its meaning first."""
        words = aspect.replace("-", " ").split()[::-1] or [aspect]
        if self.joins_compounds:
            cuts = range(3, len(words[0]) - _SHORTEST_PART + 1)
            starts = range(len(words[0]) - 3, _SHORTEST_PART - 1, -1)
            words[1:1] = [*(words[0][cut:] for cut in cuts), *(words[0][:end] for end in starts)]
        return [part for part in dict.fromkeys([aspect, *words]) if part not in self.vague]

    def keys_of(self, aspect: str) -> list[str]:
        found = (self.aspects[part] for part in self.parts(aspect) if part in self.aspects)
        return next(found, self.expressions.get(aspect, []))


@cache
def listed_in(code: str) -> Listed:
    language = LANGUAGES[code]
    lists = tomllib.loads((language.folder / "topics.toml").read_text(encoding="utf-8"))
    titles = {key: _names(text)[0] for key, text in (lists["expressions"] | lists["aspects"]).items()}
    aspects, expressions = _keys_by_name(lists["aspects"]), _keys_by_name(lists["expressions"])
    return Listed(titles, aspects, expressions, frozenset(_names(lists["vague"])), language.capitalises_nouns)


def _names(text: str) -> list[str]:
    return [" ".join(name.split()) for name in text.split(",")]


def _keys_by_name(lists: dict[str, str]) -> dict[str, list[str]]:
    keys = defaultdict(list)
    for key, text in lists.items():
        for name in _names(text):
            keys[name].append(key)
    return dict(keys)
