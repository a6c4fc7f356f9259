"""Base lexicons in the database."""

from collections.abc import Collection, Sequence

from sentidb.errors import NotFoundError, SentidbError
from sentidb.store.database import Connection


def base_ids(connection: Connection, names: Sequence[str], languages: Collection[str]) -> dict[str, int]:
    """The base that serves each of a corpus's languages. One made for that language alone comes first."""
    known = {
        name: (base_id, entries)
        for name, base_id, entries in connection.execute(
            "select name, base_id, entries from sentidb_store.base_lexicons where not replaced order by name"
        )
    }
    for name in names:
        if name not in known:
            there = f"There are: {', '.join(known)}. " if known else ""
            raise NotFoundError(
                f'There is no base lexicon "{name}". {there}'
                "Add one with `sentidb lexicon import SOURCE --name NAME`."
            )
        if not any(language in known[name][1] for language in languages):
            raise SentidbError(
                f'The base lexicon "{name}" is for {" and ".join(known[name][1])}, but the corpus is in '
                f"{' and '.join(languages)}. Choose another with --base, or none with --no-base."
            )
    chosen = {}
    for language in languages:
        fitting = [name for name in names if language in known[name][1]]
        fitting = [name for name in fitting if len(known[name][1]) == 1] or fitting
        if len(fitting) > 1:
            raise SentidbError(
                f'"{fitting[0]}" and "{fitting[1]}" are both for {language}. Give one --base for each language.'
            )
        if fitting:
            chosen[language] = known[fitting[0]][0]
    return chosen
