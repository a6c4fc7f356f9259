"""Lexicons: `warehouse.lexicon`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sentidb.api.base import Verbs
from sentidb.api.lexicon_files import import_lexicon, write_export
from sentidb.errors import NotFoundError, SentidbError, require
from sentidb.questions.parameters import Language, WordClass, checked, spelling
from sentidb.rows import Row, Rows, giving_tables
from sentidb.store.corpora import Corpus, find_corpus
from sentidb.store.database import Connection
from sentidb.store.queries import select

PathLike = str | os.PathLike[str]

_VERSION = "select * from sentidb.lexicon_versions where corpus = %s and version = %s"
_ENTRIES = """
select
    language, lemma, pos, polarity, base_polarity, origin, seed,
    tf_positive, tf_negative, df, delta_tfidf, log_odds_z
from sentidb.lexicon_history
where corpus = %(corpus)s and version = %(version)s"""


@giving_tables
class Lexicons:
    """Base lexicons, and the versions of each corpus's own lexicon."""

    def __init__(self, warehouse: "LexiconVerbs") -> None:
        self._warehouse = warehouse

    def import_(
        self,
        source: PathLike | Sequence[PathLike],
        name: str | None = None,
        *,
        language: str | None = None,
        scale: str | None = None,
    ) -> Row:
        """Import a base lexicon from files, folders, archives, URLs, or "sentiwordnet" or "sentiws"."""
        sources = [source] if isinstance(source, str | os.PathLike) else source
        paths = [os.fspath(path) for path in sources]
        return import_lexicon(self._warehouse.database, paths, name, language, scale)

    def bases(self) -> Rows:
        """The imported lexicons."""
        return self._warehouse._select("select * from sentidb.base_lexicons order by name")

    def recompute(
        self,
        corpus: str,
        base: str | Sequence[str] | None = None,
        *,
        selection: float | None = None,
        shift: float | None = None,
        min_df: int | None = None,
        learn: bool | None = None,
        keep: int | None = None,
    ) -> Row:
        """Learn the lexicon from the corpus's counts, and return its row of `lexicon_versions`.

        What is given is remembered for the corpus. `base` names one lexicon for each language, and `[]` none.
        """
        from sentidb.lexicons.versions import recompute

        bases = None if base is None else (base,) if isinstance(base, str) else tuple(sorted(set(base)))
        given = {"bases": bases, "selection": selection, "shift": shift, "min_df": min_df, "learn": learn}
        changes = {name: value for name, value in (given | {"keep": keep}).items() if value is not None}
        with self._editing(corpus) as (connection, found):
            result = recompute(connection, found, changes, "recompute")
            row = select(connection, _VERSION, [corpus, result.version])[0]
        return row | {"changed": result.changed, "notes": result.notes}

    def list(self, corpus: str | None = None) -> Rows:
        """The versions that are kept, of one corpus or of all."""
        if corpus is None:
            return self._warehouse._select("select * from sentidb.lexicon_versions order by corpus, version")
        return self._warehouse._select(
            "select * from sentidb.lexicon_versions where corpus = %s order by version",
            [self._warehouse._corpus(corpus).name],
        )

    def show(
        self,
        corpus: str,
        *,
        version: int | None = None,
        lemma: str | None = None,
        pos: str | None = None,
        language: str | None = None,
        origin: str | None = None,
        seeds: bool = False,
        top: int | None = None,
    ) -> Rows:
        """Entries of the version in use. `top` takes so many of each sign: those with the most evidence."""
        from sentidb.lexicons.versions import find_version

        if top is not None and top < 1:
            raise SentidbError(f"--top must be at least 1, not {top}.")
        if origin:
            require("--origin", origin, ("base", "shifted", "learned", "override"))
        filters = {"lemma": lemma and spelling(lemma), "pos": checked("pos", WordClass, pos)}
        filters |= {"language": checked("language", Language, language), "origin": origin}
        query = _ENTRIES + _conditions(filters) + (" and seed <> 0" if seeds else "")
        if top is None:
            query += "\norder by language, lemma, pos"
        else:
            best = "order by abs(polarity * log_odds_z) desc nulls last, lemma limit %(top)s"
            query = "\nunion all\n".join(f"({query} and polarity {side} 0\n{best})" for side in "><")
            query += "\norder by polarity desc, lemma"
        with self._warehouse.database.snapshot() as connection:
            number = find_version(connection, find_corpus(connection, corpus), version).version
            return select(connection, query, filters | {"corpus": corpus, "version": number, "top": top})

    def pairs(self, corpus: str, *, adjective: str | None = None, language: str | None = None) -> Rows:
        """The adjectives whose sign depends on the noun, in the version in use."""
        filters = {"adjective": adjective and spelling(adjective), "language": checked("language", Language, language)}
        return self._warehouse._select(
            "select language, adjective, noun, polarity, sentences_positive, sentences_negative\n"
            f"from sentidb.lexicon_pairs where corpus = %(corpus)s{_conditions(filters)}\n"
            "order by language, adjective, polarity desc, noun",
            filters | {"corpus": self._warehouse._corpus(corpus).name},
        )

    def diff(self, corpus: str, old: int | None = None, new: int | None = None) -> Rows:
        """What flipped, entered, left and moved. By default, from the last version but one to the last."""
        from sentidb.lexicons.versions import find_version, kept_versions

        with self._warehouse.database.snapshot() as connection:
            found = find_corpus(connection, corpus)
            for number in (old, new):
                find_version(connection, found, number)
            numbers = [version.version for version in kept_versions(connection, found)]
            new = new or numbers[-1]
            old = old or max((number for number in numbers if number < new), default=None)
            return select(
                connection,
                "select %(old)s::integer as from_version, %(new)s as to_version, *\n"
                "from sentidb.lexicon_diff(%(corpus)s, %(old)s, %(new)s)\n"
                "order by array_position('{flipped,entered,left,moved}', change),"
                " abs(log_odds_z) desc nulls last, lemma, pos",
                {"corpus": corpus, "old": old, "new": new},
            )

    def use(self, corpus: str, version: int | str) -> Row:
        """Pin a version, so that it stays in use. "latest" follows the newest version again."""
        from sentidb.lexicons.versions import use

        with self._editing(corpus) as (connection, found):
            return select(connection, _VERSION, [corpus, use(connection, found, version)])[0]

    def override(
        self,
        corpus: str,
        lemma: str,
        polarity: float | None,
        *,
        pos: str | None = None,
        language: str | None = None,
        note: str | None = None,
    ) -> Row:
        """Set the polarity of a word or phrase for this and every later version, or with None take that back."""
        from sentidb.lexicons import overrides, versions

        with self._warehouse.database.connection() as connection:
            found = find_corpus(connection, corpus)
            words = overrides.meant_words(connection, found, lemma, pos, language)
            if polarity is None:
                words = overrides.remove_override(connection, found, words)
            else:
                words = overrides.set_override(connection, found, words, polarity, note)
            in_use = [kept.version for kept in versions.kept_versions(connection, found) if kept.in_use]
            seen = select(
                connection,
                "select from unnest(%(words)s::text[]) as word, sentidb.find_lemma(%(corpus)s, word) as lemma"
                " having bool_and(lemma is not null and (lemma = word or cardinality(%(words)s::text[]) > 1))",
                {"words": words[0][1].split(), "corpus": corpus},
            )
        self._warehouse._update_opinions(corpus)
        return {
            "corpus": corpus,
            "version": in_use[0] if in_use else None,
            "lemma": words[0][1],
            "polarity": polarity,
            "languages": sorted({word[0] for word in words}),
            "pos": sorted({word[2] for word in words}),
            "in_corpus": bool(seen),
        }

    def overrides(self, corpus: str) -> Rows:
        """The polarities that people have set."""
        return self._warehouse._select(
            "select * from sentidb.lexicon_overrides where corpus = %s order by language, lemma, pos",
            [self._warehouse._corpus(corpus).name],
        )

    def export(
        self,
        corpus: str,
        path: PathLike | None = None,
        *,
        format: str | None = None,
        version: int | None = None,
        language: str | None = None,
    ) -> str:
        """A version as csv, json, vader or sentiws text, which also goes to `path` if one is given."""
        from sentidb.lexicons.export import EXPORT_FORMATS, export_text
        from sentidb.lexicons.versions import find_version

        suffix = Path(path or "").suffix.lower()
        if suffix in (".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zip"):
            raise SentidbError(f"An export is text, and no {suffix} file. Name it .csv, .json or .txt.")
        format = (format or ("json" if suffix == ".json" else "csv")).lower()
        require("--format", format, EXPORT_FORMATS)
        with self._warehouse.database.snapshot() as connection:
            found = find_version(connection, find_corpus(connection, corpus), version)
            entries = self.show(corpus, version=found.version, language=language)
            text = export_text(connection, found.version_id, entries, format)
        if path is not None:
            write_export(os.fspath(path), text, format)
        return text

    @contextmanager
    def _editing(self, corpus: str) -> Iterator[tuple[Connection, Corpus]]:
        """A deletion waits until the block has read its result. Stored opinions then follow the change."""
        from sentidb.lexicons.versions import sole_editor

        with self._warehouse.database.connection() as connection:
            found = find_corpus(connection, corpus)
            with sole_editor(connection, found):
                yield connection, found
        with suppress(NotFoundError):  # it has been deleted since
            self._warehouse._update_opinions(corpus)


def _conditions(filters: dict[str, str | None]) -> str:
    return "".join(f" and {name} = %({name})s" for name, value in filters.items() if value)


class LexiconVerbs(Verbs):
    @property
    def lexicon(self) -> Lexicons:
        return Lexicons(self)

    def _update_opinions(self, corpus: str) -> None:
        from sentidb.ingest.opinions.seeking import follow_lexicon

        with self._watch() as progress:
            follow_lexicon(self.database, corpus, progress)
