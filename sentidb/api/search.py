"""Searching the index of sentences."""

from typing import Any

from sentidb.api.base import Verbs
from sentidb.errors import SentidbError, require
from sentidb.progress import Progress, quietly
from sentidb.rows import Rows

MOST_HITS = 10_000

_LABELS = ("positive", "negative", "neutral")
_CONTENT_WORDS = ("ADJ", "ADV", "NOUN", "VERB")


class SearchVerbs(Verbs):
    def search(
        self,
        corpus: str,
        query: str,
        given: str | None = None,
        limit: int = 10,
        sample: bool = False,
        *,
        seed: int = 0,
        language: str | None = None,
        progress: Progress = quietly,
    ) -> dict[str, Any]:
        """Matching sentences by label, their PMI and delta tf-idf, and the best hits or a random sample.

        `given` adds CMI, and keeps the hits to sentences that match both. `progress` is called if the index has to
        catch up first.
        """
        from sentidb.index.hits import Choice
        from sentidb.index.parsing import parse
        from sentidb.index.searching import search
        from sentidb.index.updating import with_index

        _require_limit(limit, MOST_HITS)
        _require_language(language)
        parsed, condition = parse(query), None if given is None else parse(given)
        choice = Choice(limit, seed if sample else None)
        return with_index(
            self.database,
            self._corpus(corpus),
            lambda index: search(index, parsed, condition, language, choice),
            progress,
        )

    def collocates(
        self,
        corpus: str,
        query: str,
        limit: int = 15,
        *,
        pos: str | None = None,
        language: str | None = None,
        progress: Progress = quietly,
    ) -> Rows:
        """The words that go most with a query: up to `limit` in positive sentences, then in negative."""
        from sentidb.index.collocates import collocates
        from sentidb.index.parsing import parse
        from sentidb.index.updating import with_index

        _require_limit(limit, MOST_HITS)
        _require_language(language)
        parsed, word_class = parse(query), _one_of(pos and pos.upper(), _CONTENT_WORDS, "--pos")
        return with_index(
            self.database,
            self._corpus(corpus),
            lambda index: collocates(index, parsed, language, word_class, limit),
            progress,
        )

    def concordance(
        self,
        corpus: str,
        lemma: str,
        noun: str | None = None,
        limit: int | None = 20,
        *,
        pos: str | None = None,
        label: str | None = None,
        language: str | None = None,
    ) -> Rows:
        """The sentences with a lemma, or in which it is the adjective of `noun`. It needs only SQL."""
        _require_limit(limit or 0, 2**31)
        _require_language(language)
        words = {"adjective": lemma.lower(), "noun": noun.lower()} if noun else {"lemma": lemma.lower()}
        wanted = {
            "corpus": corpus,
            **words,
            "pos": pos.upper() if pos and not noun else None,
            "label": _one_of(label and label.lower(), _LABELS, "--label"),
            "language": language,
        }
        conditions = " and ".join(f"{name} = %({name})s" for name, value in wanted.items() if value is not None)
        rows = self._select(
            f"select review_id, sentence_no, label, {'' if noun else 'pos, '}negated, item, posted_at, text\n"
            f"from sentidb.{'pair_' if noun else ''}concordance\nwhere {conditions}"
            + ("" if limit is None else "\nlimit %(limit)s"),
            wanted | {"limit": limit},
        )
        if not rows:
            self._corpus(corpus)  # says so if there is no such corpus
        return rows

    def reindex(self, corpus: str | None = None, *, progress: Progress = quietly) -> Rows:
        """Build the index of a corpus, or of each, afresh from PostgreSQL. The old files are never opened."""
        from sentidb.index.updating import update_index

        listed = self._select("select name from sentidb_store.corpora order by name")
        built = []
        for name in [row["name"] for row in listed] if corpus is None else [corpus]:
            sentences = update_index(self.database, self._corpus(name), progress=progress, rebuild=True)
            built.append({"corpus": name, "sentences": sentences})
        return Rows(built, ["corpus", "sentences"])


def _require_limit(limit: int, most: int) -> None:
    if not 0 <= limit <= most:
        raise SentidbError(f"--limit must be from 0 to {most:,}, and is {limit:,}.")


def _require_language(language: str | None) -> None:
    from sentidb.languages import language_named

    if language is not None:
        language_named(language)


def _one_of(value: str | None, allowed: tuple[str, ...], flag: str) -> str | None:
    if value is not None:
        require(flag, value, allowed)
    return value
