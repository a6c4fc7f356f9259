"""An index built in bulk is an ordinary Whoosh index, equal to one built with `add_document`."""

from datetime import date
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from whoosh import index
from whoosh.codec.whoosh3 import W3LeafMatcher
from whoosh.filedb.structfile import StructFile
from whoosh.query import And, Phrase, Prefix, Term

from sentidb.index import schema
from sentidb.index.segments import postings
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
    assert ours.doc_frequency("lemma", "the\tDET\tthe") > postings.BLOCK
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
    ],
)
def test_whoosh_finds_the_same(both, query):
    ours, stock = ([(hit["review_id"], hit.score) for hit in each.search(query, limit=None)] for each in both)
    assert ours
    assert ours == stock


@given(st.lists(st.tuples(st.sampled_from([1, 255, 256, 65535, 65536]), st.sampled_from([1, 2, 255, 256])), min_size=1))
def test_numbers_of_every_width_are_read_back(steps):
    documents, weights = np.cumsum([gap for gap, _ in steps]), [weight for _, weight in steps]
    positions = np.concatenate([7 * np.arange(weight) for weight in weights])
    out = BytesIO()
    postings.write_postings(postings.invert(np.zeros_like(positions), np.repeat(documents, weights), positions), out)

    ours = postings.PostingLists([memoryview(out.getvalue())])
    assert (ours.documents.tolist(), ours.weights.tolist()) == (documents.tolist(), weights)
    assert ours.positions(ours.weights > 0).tolist() == positions.tolist()
    stock = W3LeafMatcher(StructFile(out), 0, out.tell(), schema.POSITIONS)
    for document, weight in zip(documents, weights, strict=True):
        assert (stock.id(), stock.weight()) == (document, weight)
        assert stock.value_as("positions") == list(range(0, 7 * weight, 7))
        stock.next()
    assert not stock.is_active()
