"""An index built in bulk reads in Whoosh just as one built with `add_document` does."""

from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from whoosh import index
from whoosh.query import And, Every, FuzzyTerm, Not, Or, Phrase, Prefix, Term, TermRange, Wildcard

from sentidb.index import schema
from sentidb.index.segments import varints
from sentidb.index.segments.fields import Field, column_arrays, field_arrays, read_column
from sentidb.index.segments.parts import Parts, write_parts
from sentidb.index.updating import index_folder
from sentidb.ingest.deleting.removal import remove_reviews
from tests.index.scan import read_sentences
from tests.samples import reviews

SIGNS = {label: sign for sign, label in schema.LABELS.items()}


def add_sentence(writer, sentence):
    tokens = sentence["tokens"]
    pairs = sorted({f"{t['lemma']}\t{t['noun']}" for t in tokens if t["noun"]})
    writer.add_document(
        lemma=[f"{t['lemma']}\t{t['pos']}\t{t['form']}" for t in tokens],
        form=[f"{t['form']}\t{t['pos']}\t{t['lemma']}" for t in tokens],
        pair=pairs or None,
        sign=SIGNS[sentence["label"]],
        tokens=len(tokens),
        day=date.fromisoformat(sentence["date"]).toordinal(),
        **{name: sentence[name] for name in ("review_id", "sentence_no", "item", "label")},
    )


@pytest.fixture(scope="module")
def both(new_warehouse, tmp_path_factory):
    """Whoosh's own searchers on our index and on a stock one, after the same review left each."""
    with new_warehouse() as warehouse:
        warehouse.ingest(reviews(500), "stays", language="en")
        sentences = read_sentences(warehouse, "stays")
        gone = sentences[20]["review_id"]
        # Unlike `delete`, this leaves the review's postings in place, as an edit does.
        with warehouse.database.connection() as connection, connection.transaction():
            remove_reviews(connection, warehouse._corpus("stays").corpus_id, [gone])
        warehouse.search("stays", "room")

        stock = index.create_in(tmp_path_factory.mktemp("stock"), schema.SCHEMA)
        with stock.writer() as writer:
            for sentence in sentences:
                add_sentence(writer, sentence)
        writer = stock.writer()
        for number, sentence in enumerate(sentences):
            if sentence["review_id"] == gone:
                writer.delete_document(number)
        writer.commit(merge=False)

        ours = index.open_dir(index_folder(warehouse.database, warehouse._corpus("stays").uuid))
        with ours.searcher() as one, stock.searcher() as other:
            yield one, other


def contents(reader, field, term):
    info, matcher = reader.term_info(field, term), reader.postings(field, term)
    found = [(info.weight(), info.doc_frequency(), info.max_weight(), info.min_id(), info.max_id())]
    while matcher.is_active():
        positions = matcher.value_as("positions") if field in ("lemma", "form") else None
        found.append((matcher.id(), matcher.weight(), positions))
        matcher.next()
    return found


def test_terms_and_postings_are_equal(both):
    ours, stock = (searcher.reader() for searcher in both)
    assert list(ours.all_terms()) == list(stock.all_terms())
    assert ours.doc_frequency("lemma", "unheard of") == ours.frequency("lemma", "unheard of") == 0
    assert ours.most_frequent_terms("form") == stock.most_frequent_terms("form")
    for field, term in stock.all_terms():
        assert contents(ours, field, term) == contents(stock, field, term)


def test_documents_are_equal(both):
    ours, stock = (searcher.reader() for searcher in both)
    assert ours.doc_count() == stock.doc_count() < stock.doc_count_all()
    assert ours.stored_fields(0) == stock.stored_fields(0)
    for name in schema.COLUMNS:
        assert list(ours.column_reader(name)) == list(stock.column_reader(name))


@pytest.mark.parametrize(
    "query",
    [
        Prefix("lemma", "room\t"),
        And([Term("label", "negative"), Term("pair", "small\troom"), Term("lemma", "the\tDET\tthe")]),
        Phrase("form", ["was\tAUX\tbe", "not\tPART\tnot"]),
        Or([Term("pair", "small\troom"), Term("item", "north"), Term("item", "nowhere")]),
        And([Wildcard("form", "*\tNOUN\tbed"), Not(Term("label", "positive"))]),
        FuzzyTerm("item", "nort"),
        TermRange("lemma", "b", "d"),
        Every("pair"),
    ],
)
def test_whoosh_finds_the_same(both, query):
    ours, stock = ([(hit["review_id"], hit.score) for hit in each.search(query, limit=None)] for each in both)
    assert ours
    assert ours == stock
    for options in ({}, {"sortedby": "tokens"}, {"sortedby": "day", "reverse": True}):
        ours, stock = (each.search(query, limit=5, groupedby="sign", **options) for each in both)
        assert (ours.top_n, ours.groups()) == (stock.top_n, stock.groups())


@given(st.lists(st.one_of(st.sampled_from([0, 127, 128, 2**14 - 1, 2**14, 2**21, 2**28]), st.integers(0, 2**31 - 1))))
def test_numbers_of_every_width_are_read_back(numbers):
    bounds = np.arange(len(numbers) + 1)
    read, read_bounds = varints.decode(*varints.encode(np.array(numbers, dtype=np.int32), bounds))
    assert (read.tolist(), read_bounds.tolist()) == (numbers, bounds.tolist())


uses = st.tuples(st.sampled_from([0, 1, 128, 70_000]), st.text("a\né\U0001f600", max_size=2), st.integers(0, 1999))


@given(st.lists(uses, min_size=1), st.sampled_from([-1, 0, 2**40]))
def test_a_field_and_a_column_are_read_back(tmp_path_factory, steps, least):
    gaps, words, positions = zip(*steps, strict=True)
    documents, texts = np.cumsum(gaps, dtype=np.int32), [f"{word}\tX\t{word[::-1]}" for word in words]
    arrays = field_arrays("lemma", texts, np.arange(len(texts)), documents, np.array(positions, dtype=np.int16))
    path, column = tmp_path_factory.mktemp("field") / "file", documents.astype(np.int64) + least
    write_parts(path, arrays | column_arrays("review_id", column))
    with path.open("rb") as file:
        parts = Parts(file.fileno())

    assert read_column(parts, "review_id").tolist() == column.tolist()
    by_lemma, by_form = Field(parts, "lemma"), Field(parts, "form")
    assert list(by_form.starting_with("")) == sorted(set(map(schema.form_term, texts)))
    expected = sorted(zip(texts, documents.tolist(), positions, strict=True), key=lambda use: use[0])
    numbers = list(by_lemma.starting_with("").values())
    for chosen in (numbers, None):
        found, bounds = by_lemma.documents(chosen)
        terms = [term for term, size in zip(by_lemma.texts(), np.diff(bounds), strict=True) for _ in range(size)]
        assert list(zip(terms, found.tolist(), by_lemma.positions(numbers).tolist(), strict=True)) == expected
