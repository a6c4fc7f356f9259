"""The causes that a report speaks of: names that belong together, without a topic being stored."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from psycopg import sql
from psycopg.types.json import Jsonb

from sentidb.store.corpora import Corpus, analysed_languages
from sentidb.store.database import Connection
from sentidb.topics.grouping import groups_by_name
from sentidb.topics.listed import listed_in
from sentidb.topics.sample import read_sample
from sentidb.topics.suggesting import topics_by_member
from sentidb.topics.wholes import PRODUCT

MOST_TOKENS = 1_000_000
# "The lid leaks" is about leaks, but "the lid broke" is about the lid. These count only where no part is named.
_FALLBACKS = ("defects", "bugs", "waiting", "usability", "support", "safety", "food")


@dataclass(frozen=True)
class Causes:
    """Each cause goes by its commonest name, its leader, as `caused_opinions` in SQL has it."""

    aspects: dict[str, str]  # each name's leader
    expressions: dict[str, str]
    fallbacks: dict[str, str]
    whole: str | None
    titles: dict[str, str]  # of each leader
    praised: dict[str, str]  # other titles, for praise
    proper_names: frozenset[str]
    vague: frozenset[str]  # names that tell a reader nothing
    wholes: frozenset[str]  # `whole`, and the corpus's topics that have its names

    def is_particular(self, cause: str) -> bool:
        """Whether a reader could act on it, as on "lid", but not on "quality" or "product"."""
        return cause not in self.wholes and (cause in self.titles or cause not in self.vague)

    def as_sql(self) -> sql.Literal:
        given = {name: getattr(self, name) for name in ("aspects", "expressions", "fallbacks", "whole")}
        return sql.Literal(Jsonb(given))


def causes_in(connection: Connection, corpus: Corpus, first_language: str | None = None) -> Causes:
    """By names alone, since a claim must not rest on a guess. The corpus's topics keep their members."""
    opinions: dict[str, Counter[str]] = defaultdict(Counter)
    aspects: dict[str, str] = {}
    expressions: dict[str, str] = {}
    titles: dict[str, str] = {}
    praised: dict[str, str] = {}
    proper_names: set[str] = set()
    # The first language, by default the commonest, gives the titles and decides a name that two have.
    languages = sorted(analysed_languages(connection, corpus), key=lambda code: code != first_language)
    for language in languages:
        if sample := read_sample(connection, corpus.corpus_id, language, MOST_TOKENS):
            listed = listed_in(language).as_used(sample.aspects)
            groups = groups_by_name(sample, listed)
            wholes = {group.key for group in groups if group.is_whole}
            # What the lists have and the sample lacks may still be in the slice.
            keys = listed.aspect_keys() | {name: group.key for group in groups for name in group.members}
            aspects = {name: PRODUCT if key in wholes else key for name, key in keys.items()} | aspects
            expressions = listed.expression_keys() | expressions
            if not titles:
                titles, praised = listed.titles, listed.praised
            proper_names |= sample.proper_names([name for name in sample.aspects if keys[name] not in listed.titles])
            for group in groups:
                opinions[PRODUCT if group.is_whole else group.key].update(group.members | group.expressions)

    owned = topics_by_member(connection, corpus)
    leaders: dict[str, str] = {}
    for key, counts in opinions.items():
        names = (name for name, _ in counts.most_common() if name not in owned and aspects.get(name) == key)
        if leader := next(names, None):
            leaders[key] = leader

    def led(keys: dict[str, str]) -> dict[str, str]:
        return {name: leaders[key] for name, key in keys.items() if key in leaders and name not in owned}

    return Causes(
        aspects=led(aspects),
        expressions=led({name: key for name, key in expressions.items() if key not in _FALLBACKS}),
        fallbacks=led({name: key for name, key in expressions.items() if key in _FALLBACKS}),
        whole=leaders.get(PRODUCT),
        titles={
            leader: titles[key]
            for key, leader in leaders.items()
            if key in titles and key != PRODUCT and titles[key] not in owned
        },
        praised={leader: praised[key] for key, leader in leaders.items() if key in praised},
        proper_names=frozenset(proper_names),
        vague=frozenset().union(*(listed_in(language).vague for language in languages)),
        wholes=frozenset(
            owned.get(name, leaders.get(PRODUCT, name)) for name in opinions[PRODUCT] if aspects.get(name) == PRODUCT
        ),
    )
