"""A corpus's groups, joined across its languages and named."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence

import numpy as np
from numpy.typing import NDArray

from sentidb.rows import Rows
from sentidb.store.corpora import Corpus, analysed_languages
from sentidb.store.database import Connection
from sentidb.text.cleaning import as_quote
from sentidb.topics.grouping import groups_of
from sentidb.topics.listed import listed_in
from sentidb.topics.usage import read_usage
from sentidb.topics.wholes import PRODUCT

Encode = Callable[[Sequence[str]], NDArray[np.floating]]

TRANSLATION_COSINE = 0.9

_COLUMNS = ["topic", "members", "reviews", "praised", "criticised", "quotes"]
# The quotes are the strongest opinions, and among those the latest.
_DESCRIPTIONS = """
    with members as materialized (
        select topic, name_id
        from unnest(%(topics)s::text[], %(members)s::text[]) as given (topic, name)
        join sentidb_store.opinion_names using (name)
    ),
    said as (
        select review_id, opinion_no, polarity, unnest(array[own_aspect_id, expression_id]) as name_id
        from sentidb_store.judged_opinions(%(corpus_id)s, null) where not again
    ),
    counted as materialized (
        select
            topic, count(distinct review_id) as reviews,
            count(distinct review_id) filter (where polarity > 0) as praised,
            count(distinct review_id) filter (where polarity < 0) as criticised,
            max(array[100 * polarity::float8, review_id, opinion_no]) filter (where polarity > 0) as best,
            max(array[-100 * polarity::float8, review_id, opinion_no]) filter (where polarity < 0) as worst
        from said join members using (name_id)
        group by topic
    )
    select topic, reviews, praised, criticised, array(
        select text from (values (worst), (best)) as quoted (place), lateral (
            select text from sentidb.opinions
            where corpus = %(corpus)s and review_id = place[2]::bigint and opinion_no = place[3] limit 1
        ) as clause
    )
    from counted
    order by reviews desc, topic
"""


def suggested_topics(connection: Connection, corpus: Corpus, encode: Encode | None = None) -> dict[str, list[str]]:
    """Each topic's new members, the commonest first. Members of the corpus's topics stay where they are."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    titles: dict[str, str] = {}
    languages: dict[str, str] = {}
    wholes: set[str] = set()
    for language in analysed_languages(connection, corpus):
        if usage := read_usage(connection, corpus.corpus_id, language):
            listed = listed_in(language)
            titles = listed.as_used(usage.sample.aspects).titles | titles
            for group in groups_of(usage, listed, encode(usage.aspects) if encode and usage.aspects else None):
                groups[group.key].update(group.members | group.expressions)
                languages[group.key] = language
                wholes.update([group.key] * group.is_whole)

    if encode:
        _join_translations(groups, languages, titles, encode)
    _join_names_of_the_whole(groups, wholes)

    owned = topics_by_member(connection, corpus)
    taken = set(owned)
    topics: dict[str, list[str]] = {}
    for key, counts in sorted(groups.items(), key=lambda group: (-group[1].total(), group[0])):
        # A name of two languages, such as "service", stays with the larger group.
        ranked = [name for name, _ in counts.most_common() if name in owned or name not in taken]
        if len(ranked) > 1 and (new := [name for name in ranked if name not in owned]):
            # A topic takes in the aspect that it is named after, so its title may be nobody else's name.
            title = ranked[0] if key in wholes else titles.get(key, ranked[0])
            is_free = title in ranked or not (title in taken or any(title in other for other in groups.values()))
            name = next((owned[name] for name in ranked if name in owned), title if is_free else ranked[0])
            topics.setdefault(name, []).extend(new)
            taken.update([name, *new])
    return topics


def topics_by_member(connection: Connection, corpus: Corpus) -> dict[str, str]:
    """A topic's name is one of its members."""
    query = "select member, topic from sentidb_store.topic_members(%s)"
    return dict(connection.execute(query, [corpus.corpus_id]).fetchall())


def _join_names_of_the_whole(groups: dict[str, Counter[str]], wholes: set[str]) -> None:
    """Where most reviews are of one kind of thing, "product" and "device" mean that."""
    kinds = Counter({key: groups[key].total() for key in sorted(wholes - {PRODUCT}) if key in groups})
    for key, opinions in kinds.most_common(1):
        if 2 * opinions > kinds.total():
            groups[key].update(groups.pop(PRODUCT, {}))


def _join_translations(
    groups: dict[str, Counter[str]], languages: dict[str, str], listed: Container[str], encode: Encode
) -> None:
    """Join unlisted groups of different languages whose commonest names mean the same."""
    keys = sorted((key for key in groups if key not in listed), key=lambda key: -groups[key].total())
    language = np.array([languages[key] for key in keys])
    if len(set(language)) < 2:
        return
    vectors = encode([groups[key].most_common(1)[0][0] for key in keys])
    alike = (language[:, None] != language) & (vectors @ vectors.T >= TRANSLATION_COSINE)
    for one, other in np.argwhere(np.triu(alike)).tolist():
        if keys[one] in groups and keys[other] in groups:
            groups[keys[one]].update(groups.pop(keys[other]))


def described(connection: Connection, corpus: Corpus, topics: dict[str, list[str]]) -> Rows:
    """Each topic with the reviews that have opinions on these members, the most first, and a clause of each sign."""
    named = [(topic, member) for topic, members in topics.items() for member in members]
    parameters: dict[str, object] = {"corpus": corpus.name, "corpus_id": corpus.corpus_id}
    parameters |= {"topics": [topic for topic, _ in named], "members": [member for _, member in named]}
    rows = [
        dict(zip(_COLUMNS, (topic, topics[topic], *counts, list(map(as_quote, quotes))), strict=True))
        for topic, *counts, quotes in connection.execute(_DESCRIPTIONS, parameters)
    ]
    return Rows(rows, _COLUMNS)
