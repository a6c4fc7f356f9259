"""The languages' facts and word lists, as relations that SQL reads.

They are views of constants, so they are installed with the functions that read them and are never stale.
"""

from collections.abc import Iterable

from psycopg import sql

from sentidb.labels import DISLIKED, LIKED
from sentidb.languages import LANGUAGES
from sentidb.languages.language import word_lists


def definitions() -> list[str]:
    languages = [(code, each.name, each.capitalises_nouns, each.negator) for code, each in LANGUAGES.items()]
    lists = [
        (code, name, " ".join(sorted(words)))
        for code, language in LANGUAGES.items()
        for name, words in word_lists(language.folder).items()
    ]
    return [
        "create or replace view sentidb_store.languages (language, name, capitalises_nouns, negator) as "
        + _values(languages),
        "create or replace view sentidb_store.language_words as "
        "select language, list, unnest(string_to_array(words, ' ')) as word "
        f"from ({_values(lists)}) as lists (language, list, words)",
        f"create or replace view sentidb_store.bare_expressions (name) as {_values([(LIKED,), (DISLIKED,)])}",
    ]


def _values(rows: Iterable[tuple[str | bool, ...]]) -> str:
    return "values " + ", ".join(f"({', '.join(map(sql.quote, row))})" for row in rows)
