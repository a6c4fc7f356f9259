"""The 24 features of Gezici et al., against values worked out on paper."""

from functools import partial
from math import log
from statistics import pstdev

import numpy as np
import pytest
from pytest import approx

from sentidb.api.given_texts import plain_texts
from sentidb.models.algorithm import Job
from sentidb.models.inputs.examples import labelled_examples
from sentidb.models.inputs.given import documents_of
from sentidb.models.inputs.stored import read_documents
from sentidb.models.methods.sentence_features import SENTENCE_KINDS
from sentidb.models.methods.sentence_features.algorithm import SentenceFeatures
from sentidb.models.methods.sentence_features.features import review_features
from sentidb.models.methods.sentence_features.kernels import fit_machine, machine_values
from sentidb.models.settings import checked_settings
from sentidb.store.corpora import find_corpus
from sentidb.store.vocabulary import find_words
from tests.lexicons.stays import import_base
from tests.models.guests import load, reviews

BASE = "word,pos,polarity\ngreat,ADJ,0.8\nlovely,ADJ,0.6\ndirty,ADJ,-0.5\ncheap,ADJ,-0.2\n"
PRAISE = ["The bed was great.", "The view was great.", "The view was lovely."]
BLAME = ["The bed was dirty.", "The room was dirty.", "Our room was dirty."]

# Delta tf-idf over those six. These five words are the seeds, and "bed", once in each class, has 0.
GREAT = VIEW = log(3) * log(6 / 2)
LOVELY = log(2) * log(6 / 1)
DIRTY = -log(4) * log(6 / 3)
ROOM = -log(3) * log(6 / 2)

TITLE = "Great view, dirty room!!"  # 4 content words, whose polarities add up to 0.3 and their sizes to 1.3
SENTENCES = [
    "The bed was great and the view was great :)",  # 4 words, 1.6 of 1.6
    "Would the room stay dirty?",  # 3 words, -0.5 of 0.5
    "We slept.",  # 1 word, 0 of 0
    "The room was lovely but the bed was cheap :( :(",  # 4 words, 0.4 of 0.8
]
ON_PAPER = {
    "average_polarity": 1.8 / 16,
    "purity": 1.8 / 4.2,
    "subjectivity": 1,
    "total_delta_tfidf": GREAT + VIEW + LOVELY + DIRTY + ROOM,
    "weighted_polarity": (3 * 0.8 * GREAT + 2 * -0.5 * DIRTY + 0.6 * LOVELY) / 16,
    "seed_frequency": 5 / 16,
    "seed_polarity": (0.8 + 0.6 - 0.5) / 5,
    "seed_polarity_stdev": pstdev([0.8, 0.6, -0.5, 0, 0]),
    "exclamation_marks": 2,
    "question_marks": 1,
    "positive_smileys": 1,
    "negative_smileys": 2,
    "first_polarity": 0.3 / 4,
    "last_polarity": 0.4 / 4,
    "first_purity": 0.3 / 1.3,
    "last_purity": 0.4 / 0.8,
    "first_delta_tfidf": GREAT + VIEW + DIRTY + ROOM,
    "first_weighted_polarity": 0.8 * GREAT - 0.5 * DIRTY,
    "last_delta_tfidf": ROOM + LOVELY,
    "last_weighted_polarity": 0.6 * LOVELY,
    "sentences": 5,
    "subjective_polarity": 1.8 / 15,
    "pure_polarity": (1.6 - 0.5) / 7,
    "non_irrealis_polarity": 2.3 / 13,
}


@pytest.fixture(scope="module")
def paper(new_warehouse):
    with new_warehouse() as warehouse:
        import_base(warehouse, content=BASE)
        labelled = [{"text": text, "rating": stars} for texts, stars in ((PRAISE, 5), (BLAME, 1)) for text in texts]
        unrated = [
            {"id": "worked", "title": TITLE, "text": " ".join(SENTENCES)},
            {"id": "empty", "text": "It was."},
            {"id": "smiley", "text": "We slept :)"},
            {"id": "just pure", "text": "The view was great and great and lovely, lovely, great, cheap and cheap."},
        ]
        load(warehouse, "paper", [dict.fromkeys(["id", "title", "rating"]) | row for row in labelled + unrated])
        warehouse.lexicon.recompute("paper", "base", shift=0, learn=False, min_df=1)
        yield warehouse


def rows_of(warehouse, view, external_id):
    query = f"select v.* from {view} as v join reviews as r using (corpus, review_id) where external_id = %s"
    return warehouse.sql(query, [external_id])


def as_a_model_sees(warehouse, external_id, **options):
    settings = checked_settings("sentence-features", "binary", options)
    review_id = rows_of(warehouse, "review_features", external_id)[0]["review_id"]
    (in_use,) = warehouse.sql("select version_id from sentidb_store.lexicon_in_use")
    with warehouse.database.connection() as connection:
        documents = read_documents(connection, np.array([review_id]), np.array(["en"]), reads=settings.reads)
        job = Job(
            connection, find_corpus(connection, warehouse.sql("table corpora")[0]["corpus"]), in_use["version_id"]
        )
        lexicon = SentenceFeatures(settings, job).lexicon(None)
        return review_features(connection, settings, lexicon, documents)[0].tolist()


def test_the_view_has_the_features_in_the_order_of_the_paper(paper):
    assert rows_of(paper, "review_features", "worked").columns == ["corpus", "review_id", "label", *ON_PAPER]
    assert len(ON_PAPER) == 24


@pytest.mark.parametrize("feature", ON_PAPER)
def test_a_feature_has_the_value_on_paper(paper, feature):
    assert rows_of(paper, "review_features", "worked")[0][feature] == approx(ON_PAPER[feature])


def test_a_model_sees_the_same_features_or_those_asked_for(paper):
    values = list(ON_PAPER.values())
    assert as_a_model_sees(paper, "worked") == approx(values)
    assert as_a_model_sees(paper, "worked", features="F1-F3, 22") == approx([*values[:3], values[21]])


def test_the_sentences_beneath(paper):
    rows = sorted(rows_of(paper, "sentence_features", "worked"), key=lambda row: row["sentence_no"])
    column = {name: [row[name] for row in rows] for name in rows[0]}
    assert column["words"] == [4, 4, 3, 1, 4]
    assert column["polarity"] == approx([0.3 / 4, 1.6 / 4, -0.5 / 3, 0, 0.4 / 4])
    assert column["purity"] == approx([0.3 / 1.3, 1, -1, 0, 0.5])
    assert column["subjective"] == [True, True, True, False, True]
    assert column["pure"] == [False, True, True, False, False]
    assert column["irrealis"] == [False, False, True, False, False]


def test_an_empty_ratio_is_zero(paper):
    (row,) = rows_of(paper, "review_features", "empty")
    assert {name: row[name] for name in ON_PAPER} == dict.fromkeys(ON_PAPER, 0) | {"sentences": 1}


def test_a_smiley_alone_is_subjective(paper):
    assert rows_of(paper, "review_features", "smiley")[0]["subjectivity"] == 1


def test_a_purity_of_exactly_the_limit_is_pure(paper):
    (row,) = rows_of(paper, "sentence_features", "just pure")
    assert (row["purity"], row["pure"]) == (approx(3.2 / 4), True)


@pytest.mark.parametrize(
    ("kind", "polarity", "words", "sentences"),
    [("subjective", 1.8, 15, 4), ("pure", 1.1, 7, 2), ("non-irrealis", 2.3, 13, 4)],
)
def test_pruning_keeps_one_kind_of_sentence_and_weighting_counts_it_twice(paper, kind, polarity, words, sentences):
    assert as_a_model_sees(paper, "worked", prune=kind, features="1,21") == approx([polarity / words, sentences])
    weighted = (1.8 + polarity) / (16 + words)
    assert as_a_model_sees(paper, "worked", weight=kind, features="1,21") == approx([weighted, 5])


def test_pruning_that_leaves_no_sentence_gives_zeros(paper):
    assert as_a_model_sees(paper, "empty", prune="pure") == [0] * 24


@pytest.mark.parametrize(
    ("language", "irrealis", "real"),
    [
        ("en", ["I'd come again.", "It could be cleaner.", "They shouldn't charge."], ["It can be loud.", "We will."]),
        (
            "de",
            ["Ich würde es kaufen.", "Das könnte besser sein.", "Wir hätten gern mehr.", "Wären wir nur daheim."],
            ["Es wurde laut.", "Ihr könnt kommen.", "Wir hatten Glück.", "Sie tragen es mit Würde."],
        ),
    ],
)
def test_irrealis(scratch, language, irrealis, real):
    corpus = f"irrealis-{language}"
    load(scratch, corpus, [{"text": text} for text in irrealis + real], language)
    rows = scratch.sql(
        "select text from sentence_features join sentences using (corpus, review_id, sentence_no)"
        " where corpus = %s and irrealis",
        [corpus],
    )
    assert {row["text"] for row in rows} == set(irrealis)


def test_features_that_need_a_lexicon_are_null_until_training_makes_one(scratch, corpus):
    load(scratch, corpus, reviews(30))
    query = "select count(purity) as known, count(sentences) as counted from review_features where corpus = %s"
    assert scratch.sql(query, [corpus]) == [{"known": 0, "counted": 30}]
    assert scratch.train(corpus, "sentence-features")["lexicon_version"] == 1
    assert scratch.sql(query, [corpus]) == [{"known": 30, "counted": 30}]


@pytest.mark.parametrize("regression", [False, True])
def test_the_approximate_kernel_agrees_with_the_exact_one(regression):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(1500, 4))
    # No straight line parts these.
    target = np.sign(points[:, 0] * points[:, 1] + 0.2 * rng.normal(size=len(points)))
    exact, rough = (
        np.sign(machine_values(fit_machine(points[:1000], target[:1000], regression, exact), points[1000:]))
        for exact in (True, False)
    )
    assert np.mean(exact == target[1000:]) > 0.8
    assert np.mean(exact == rough) > 0.96


@pytest.mark.parametrize("options", [{}, *({name: kind} for name in ("prune", "weight") for kind in SENTENCE_KINDS)])
def test_an_exported_model_computes_the_features_that_the_database_does(trained, options):
    texts = [review["text"] for review in reviews(12, 7)]
    texts += ["", "It would be lovely?! :) The bed was dirty but clean :( We'd come.", "We came. We left."]
    settings = checked_settings("sentence-features", "binary", options)
    with trained.database.connection() as connection:
        job = Job(connection, find_corpus(connection, "en"))
        lexicon = SentenceFeatures(settings, job).lexicon(labelled_examples(*job.database, settings))
        documents = documents_of(plain_texts(texts, "en", "en"), settings.reads, partial(find_words, connection))
        in_sql = review_features(connection, settings, lexicon, documents)
    assert review_features(None, settings, lexicon, documents) == approx(in_sql, abs=1e-6)
