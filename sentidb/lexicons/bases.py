"""Base lexicons in the database."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence

from psycopg.types.json import Jsonb

from sentidb.errors import NotFoundError, SentidbError
from sentidb.lexicons.entries import Entry
from sentidb.rows import to_json
from sentidb.store.database import Connection
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar
from sentidb.store.vocabulary import adding_words, word_ids

MAX_NAME_CHARACTERS = 200


def store_base(
    connection: Connection, name: str, entries: list[Entry], source: str, format: str, licence: str | None
) -> str:
    """Whether it was "added", "replaced" or "unchanged". Versions that rest on a replaced base keep it."""
    if not (0 < len(name) <= MAX_NAME_CHARACTERS and name.isprintable()):
        raise SentidbError(f"--name takes 1 to {MAX_NAME_CHARACTERS} printable characters.")
    entries = sorted(entries, key=lambda entry: entry[:3])
    digest = hashlib.sha256(to_json(entries)).hexdigest()
    sizes = Counter(entry.language for entry in entries if not entry.inflection_of)
    with adding_words(connection):
        ids = word_ids(connection, [(str(entry.language), entry.lemma, entry.pos) for entry in entries])
        with connection.transaction():
            connection.execute("select pg_advisory_xact_lock(%s, 0)", [int(Lock.LEXICON)])
            old = scalar(
                connection,
                "select digest from sentidb_store.base_lexicons where name = %s and not replaced",
                [name],
            )
            if old == digest:
                return "unchanged"
            connection.execute("update sentidb_store.base_lexicons set replaced = true where name = %s", [name])
            base_id = scalar(
                connection,
                "insert into sentidb_store.base_lexicons (name, source, format, licence, digest, entries)"
                " values (%s, %s, %s, %s, %s, %s) returning base_id",
                [name, source, format, licence, digest, Jsonb(sizes)],
            )
            with connection.cursor().copy("copy sentidb_store.base_entries from stdin") as copy:
                for word_id, entry in zip(ids, entries, strict=True):
                    copy.write_row((base_id, word_id, entry.language, *entry[3:]))
            drop_replaced_bases(connection)
    connection.execute("analyze sentidb_store.base_entries, sentidb_store.words")
    return "replaced" if old else "added"


def drop_replaced_bases(connection: Connection) -> None:
    """Those that no version rests on any more."""
    dropped = connection.execute(
        "delete from sentidb_store.base_lexicons as b where replaced"
        " and not exists (select from sentidb_store.version_languages where base_id = b.base_id)"
        " returning base_id"
    )
    for (base_id,) in dropped.fetchall():
        connection.execute("delete from sentidb_store.base_entries where base_id = %s", [base_id])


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
                f'There is no base lexicon "{name}". {there}Add one with `sentidb lexicon import SOURCE --name NAME`.'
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
                f'"{fitting[0]}" and "{fitting[1]}" are both for {language}. Give one --base a language.'
            )
        if fitting:
            chosen[language] = known[fitting[0]][0]
    return chosen
