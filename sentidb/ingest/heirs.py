"""Overrides and topics name lemmas. Where a new analysis gives their tokens another lemma, that one inherits."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection
from sentidb.store.vocabulary import Word, find_words

Forms = Counter[str]

_NAMED = """
    select language, lemma, pos from sentidb_store.lexicon_overrides join sentidb_store.words using (word_id)
    where corpus_id = %(corpus_id)s
    union
    select language, lemma, pos from sentidb_store.topic_nouns join sentidb_store.words on lemma = noun
    where corpus_id = %(corpus_id)s and pos = 'NOUN'
"""
_FORMS = """
    select form, count(*) from sentidb.tokens join sentidb_store.reviews using (review_id)
    where corpus = %s and language = %s and lemma = %s and pos = %s
    group by form
"""
_WORDS_OF_FORMS = """
    select distinct language, lemma, pos from sentidb_store.terms join sentidb_store.words using (word_id)
    where language = %s and form = any(%s)
"""
_OVERRIDE = """
    insert into sentidb_store.lexicon_overrides (corpus_id, word_id, polarity, note, set_at)
    select corpus_id, %s, polarity, note, set_at from sentidb_store.lexicon_overrides
    where word_id = %s and corpus_id = %s
    on conflict do nothing
"""
_TOPIC = """
    insert into sentidb_store.topic_nouns (corpus_id, noun, topic)
    select corpus_id, %s, topic from sentidb_store.topic_nouns where noun = %s and corpus_id = %s
    on conflict do nothing
"""


class _Heir(NamedTuple):
    word: Word
    inherited: int  # its tokens that are spelt as the old word's were
    tokens: int


def named_words(connection: Connection, corpus: Corpus) -> dict[Word, Forms]:
    """The words that the corpus's owner has named, with the spellings of their tokens."""
    words = connection.execute(_NAMED, {"corpus_id": corpus.corpus_id}).fetchall()
    return {word: forms for word in words if (forms := _forms(connection, corpus, word))}


def pass_on(connection: Connection, corpus: Corpus, before: dict[Word, Forms]) -> list[str]:
    """Call it after the new analysis, with what `named_words` gave before it. Returns a note on each heir."""
    passed = defaultdict(list)
    for word, forms in sorted(before.items()):
        keeps_most = 2 * _forms(connection, corpus, word).total() >= forms.total()
        if keeps_most or not (heir := _heir(connection, corpus, word, forms)):
            continue
        ids = find_words(connection, [heir.word, word])
        # An override of "nicer" must not spread to every "nice".
        if 2 * heir.inherited >= heir.tokens and connection.execute(_OVERRIDE, [*ids, corpus.corpus_id]).rowcount:
            passed[word, heir.word].append("override")
        if word[2] == "NOUN" and connection.execute(_TOPIC, [heir.word[1], word[1], corpus.corpus_id]).rowcount:
            passed[word, heir.word].append("topic")
    return [
        f'In "{corpus.name}", {old[1]} ({old[2]}) is now read as {new[1]} ({new[2]}), '
        f"which takes over its {' and '.join(kinds)}."
        for (old, new), kinds in passed.items()
    ]


def _heir(connection: Connection, corpus: Corpus, word: Word, forms: Forms) -> _Heir | None:
    """The other word that has most of its spellings' tokens. A word that became part of a compound has none."""
    heirs = []
    for other in connection.execute(_WORDS_OF_FORMS, [word[0], list(forms)]).fetchall():
        theirs = _forms(connection, corpus, other)
        if other != word and 2 * (theirs & forms).total() > forms.total():
            heirs.append(_Heir(other, sum(theirs[form] for form in forms), theirs.total()))
    return max(heirs, key=lambda heir: heir.inherited, default=None)


def _forms(connection: Connection, corpus: Corpus, word: Word) -> Forms:
    return Counter(dict(connection.execute(_FORMS, [corpus.name, *word], prepare=False).fetchall()))
