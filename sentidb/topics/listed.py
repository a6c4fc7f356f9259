"""The names that a language's topics.toml lists as belonging together."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cache

from sentidb.languages import LANGUAGES

GENERAL = "general"
# A field counts from this share of a corpus's opinions. Below it, a "fan" is not taken for part of a computer.
LEAST_FIELD_SHARE = 0.04
# Shorter parts of a compound are found by accident: "ton" in "karton".
_SHORTEST_PART = 4


@dataclass(frozen=True)
class Listed:
    titles: dict[str, str]  # what the topic of each key is called
    praised: dict[str, str]  # where that would not do for praise: "noise"
    field_titles: dict[str, dict[str, str]]  # where a field is the most used
    aspects: dict[str, dict[str, str]]  # each name's key in each field that has it
    expressions: dict[str, dict[str, str]]
    vague: frozenset[str]
    demonstratives: frozenset[str]
    joins_compounds: bool
    fields: tuple[str, ...] = (GENERAL,)  # those that count, in order of precedence

    def as_used(self, opinions: Mapping[str, int]) -> "Listed":
        """For a corpus with so many opinions on each aspect."""
        used: dict[str, float] = defaultdict(float)
        for aspect, count in opinions.items():
            fields = self.aspects.get(aspect) or self.aspects.get(self.base_of(aspect, self.aspects) or "", {})
            for field in fields:
                used[field] += count / len(fields)
        least = LEAST_FIELD_SHARE * sum(opinions.values())
        ranked = [field for field, count in Counter(used).most_common() if count >= least and field != GENERAL]
        titles = self.titles | (self.field_titles[ranked[0]] if ranked else {})
        return replace(self, fields=(*ranked, GENERAL), titles=titles)

    def aspect_keys(self) -> dict[str, str]:
        """An expression may be an aspect too, as "leak" is."""
        return self.expression_keys() | self._keys(self.aspects)

    def expression_keys(self) -> dict[str, str]:
        return self._keys(self.expressions)

    def base_of(self, aspect: str, known: Container[str]) -> str | None:
        """The known name that a longer one is a kind or a side of: "pool" for "rooftop pool" and for "pool area"."""
        if aspect in self.aspects and " " not in aspect:
            return None  # "Passform" is no form, also where clothes do not count
        for before, last in self._splits(aspect):
            if last in self.vague:
                return before if before in known and before not in self.vague else self.base_of(before, known)
            if last in known:
                return last
        return None

    def _splits(self, name: str) -> list[tuple[str, str]]:
        """The ways to cut a name in two, the longest last part first."""
        cuts = [(at, at + 1) for at, letter in enumerate(name) if letter in " -"]
        if self.joins_compounds:
            start = cuts[-1][1] if cuts else 0
            for at in range(start + _SHORTEST_PART, len(name) - _SHORTEST_PART + 1):
                # "Verarbeitungsqualität" has an "s" that is of neither part.
                cuts.append((at - name[:at].endswith(("ungs", "eits", "ions")), at))
        return [(name[:end], name[start:]) for end, start in cuts]

    def _keys(self, names: dict[str, dict[str, str]]) -> dict[str, str]:
        return {name: keys[field] for field in reversed(self.fields) for name, keys in names.items() if field in keys}


@cache
def listed_in(code: str) -> Listed:
    language = LANGUAGES[code]
    fields = tomllib.loads((language.folder / "topics.toml").read_text(encoding="utf-8"))
    vague, demonstratives, before = (
        frozenset(_names(fields.pop(name))) for name in ("vague", "demonstratives", "before_expressions")
    )
    lists_of = defaultdict(list)
    keys: dict[str, dict[str, dict[str, str]]] = {"aspects": {}, "expressions": {}}
    for kind, names in keys.items():
        for field, lists in fields.items():
            for key, text in lists.get(kind, {}).items():
                lists_of[key].append((kind == "aspects", field == GENERAL, len(text), _names(text)[0]))
                for name in _names(text):
                    names.setdefault(name, {})[field] = key
    varied = {f"{word} {name}": its_keys for name, its_keys in keys["expressions"].items() for word in sorted(before)}
    return Listed(
        titles={key: max(its_lists)[-1] for key, its_lists in lists_of.items()},
        praised=fields[GENERAL]["praised"],
        field_titles={field: lists.get("titles", {}) for field, lists in fields.items()},
        aspects=keys["aspects"],
        expressions=varied | keys["expressions"],
        vague=vague,
        demonstratives=demonstratives,
        joins_compounds=language.capitalises_nouns,
    )


def _names(text: str) -> list[str]:
    return [" ".join(name.split()) for name in text.split(",")]
