"""Building and searching the index, beside Whoosh's own ways of doing each."""

from itertools import islice, pairwise

import numpy as np
from whoosh import index as whoosh_index
from whoosh.query import And, Or, Term

from benchmarks.harness import Figure, duration, speedup, timed
from sentidb.index import schema
from sentidb.index.answering.resolving import resolve
from sentidb.index.queries.parsing import parse
from sentidb.index.queries.query import words_of
from sentidb.index.segments.building import build_segment
from sentidb.index.segments.planning import plan_rebuild
from sentidb.index.segments.source import read_sentences
from sentidb.index.updating import index_folder, with_index

ADDED, ROUNDS = 1000, 3
QUERIES = ['"front desk"', "small NEAR bathroom", "pair:small/room", "clean*", '"in the room"']


def run(bench):
    warehouse, hotels = bench.warehouse, bench.corpus("hotels")
    yield building(bench, hotels)
    # The second is Whoosh's best case: each word is one term of the index.
    for query in ("room hotel", "form:room/NOUN form:hotel/NOUN"):
        yield from counting(warehouse, hotels, query)
    for query in QUERIES:
        seconds = timed(lambda query=query: warehouse.search(hotels, query), 5)
        yield Figure(f"Search `{query}`, with scores and hits", duration(seconds))
    yield Figure("`sentidb search hotels dirty`", duration(timed(lambda: bench.command("search", hotels, "dirty"), 3)))
    yield Figure("Collocates of `breakfast`", duration(timed(lambda: warehouse.collocates(hotels, "breakfast"), 3)))
    yield Figure("Concordance of `room`, 20 rows", duration(timed(lambda: warehouse.concordance(hotels, "room"), 5)))
    folder = index_folder(warehouse.database, warehouse._corpus(hotels).uuid)
    yield Figure("Index of all hotel reviews", f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e6:,.0f} MB")
    yield adding(bench, hotels)


def building(bench, corpus):
    """One segment on one core. Whoosh gets its tokens ready-made, and fills only one of their two fields."""
    ours, stock = bench.scratch / "bulk", bench.scratch / "stock"
    ours.mkdir()
    stock.mkdir()
    with bench.warehouse.database.snapshot() as connection:
        job = max(plan_rebuild(connection, bench.warehouse._corpus(corpus).corpus_id), key=lambda job: job.size)
        stored = read_sentences(connection, job.review_ids.tolist())
        seconds = timed(lambda: build_segment(connection, ours, job), 3)
    documents = list(as_documents(stored))

    def add_each():
        with whoosh_index.create_in(stock, schema.SCHEMA).writer(limitmb=512) as writer:
            for document in documents:
                writer.add_document(**document)

    what = f"Index {len(stored.term):,} tokens, ours with reading them from PostgreSQL"
    return speedup(what, seconds, "`add_document`", timed(add_each), 5)


def as_documents(stored):
    terms = np.array([schema.lemma_term(*term) for term in stored.terms], dtype=object)[stored.term]
    pairs = {}
    for adjective, noun in zip(stored.adjective, stored.noun, strict=True):
        lemmas = (stored.terms[stored.term[token]][1] for token in (adjective, noun))
        pairs.setdefault(int(stored.sentence[adjective]), []).append(schema.pair_term(*lemmas))
    for number, (start, end) in enumerate(pairwise([0, *np.cumsum(stored.columns["tokens"])])):
        columns = {name: int(column[number]) for name, column in stored.columns.items()}
        yield columns | {
            "lemma": terms[start:end].tolist(),
            "pair": pairs.get(number),
            "item": stored.items[stored.review[number]],
            "label": schema.LABELS[columns["sign"]],
        }


def counting(warehouse, corpus, query):
    """Whoosh searches the same index, already open, for terms already found. Ours also makes the scores."""
    found = warehouse.search(corpus, query, limit=0)
    seconds = timed(lambda: warehouse.search(corpus, query, limit=0), 5)
    folder, peer_query = with_index(
        warehouse.database, warehouse._corpus(corpus), lambda index: (index.folder, for_whoosh(index, query))
    )
    with whoosh_index.open_dir(folder).searcher() as searcher:
        readers = [reader for reader, _ in searcher.reader().leaf_readers()]
        signs = [sign for reader in readers for sign in reader.column_reader("sign")]

        def search_each_label():
            for label in ("positive", "negative"):
                results = searcher.search(And([peer_query, Term("label", label)]), limit=None, scored=False)
                assert len(results) == found[label]

        def walk_documents():
            matches = [signs[document] for document in searcher.docs_for_query(peer_query)]
            assert (matches.count(1), matches.count(-1)) == (found["positive"], found["negative"])

        what = f"Count `{query}` by label ({found['sentences']:,} sentences)"
        yield speedup(what, seconds, "`search` per label", timed(search_each_label), 10)
        yield speedup(what, seconds, "`docs_for_query`", timed(walk_documents), 2)


def for_whoosh(index, query):
    def alternatives(lookups):
        terms = {
            term if lookup.field == "lemma" else schema.form_term(term)
            for reader in index.readers("en")
            for lookup in lookups
            for term in reader.terms(lookup)
        }
        return Or([Term("lemma", term) for term in terms]).normalize()

    return And([alternatives(each) for each in resolve(index, "en", words_of(parse(query))).lookups.values()])


def adding(bench, corpus):
    """Several loads in a row, so that rebuilding small segments is paid for. They are deleted afterwards."""
    warehouse, author = bench.warehouse, "added by the benchmark"
    records = (record | {"author": author} for record in bench.records("hotels-test"))
    large = empty = 0
    for number in range(ROUNDS):
        path = bench.write(f"added-{number}", islice(records, ADDED))
        empty += timed(lambda path=path: bench.command("ingest", path, "--corpus", "empty"))
        large += timed(lambda path=path: bench.command("ingest", path, "--corpus", corpus))
        warehouse.delete("empty", everything=True)
    assert warehouse.delete(corpus, author=author)["deleted"] == ADDED * ROUNDS
    return Figure(
        f"`sentidb ingest` of {ADDED:,} reviews into all hotel reviews",
        duration(large / ROUNDS),
        f"into an empty corpus: {duration(empty / ROUNDS)}",
        f"{large / empty:.2f}× the time",
        "at most 2×",
        large <= 2 * empty,
    )
