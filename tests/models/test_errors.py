import pytest

from sentidb.errors import NotFoundError, SentidbError
from tests.models.guests import METHODS, load, reviews


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "bert"}, '--method must be one of .*ngram.*, not "bert"'),
        ({"task": "five"}, "--task must be one of binary, three, stars"),
        ({"method": "rmi", "task": "stars"}, "rmi only tells positive from negative"),
        ({"words": "all"}, "--words is for --method pmi or rmi, not ngram"),
        ({"colour": "red"}, 'There is no option "colour"'),
        ({"method": "rmi", "words": "pronouns"}, "--words must be one of all, adjectives"),
        ({"method": "rmi", "negation": "drop"}, "--negation must be one of swap, separate"),
        ({"method": "sentence-features", "prune": "long"}, "--prune must be one of subjective, pure, non-irrealis"),
        ({"method": "sentence-features", "features": "20-25"}, "--features takes numbers from 1 to 24"),
        ({"method": "sentence-features", "features": "3-1"}, "--features takes numbers from 1 to 24"),
        ({"method": "dictionary", "base": "missing"}, "missing"),
    ],
)
def test_bad_settings(trained, arguments, message):
    for verb in (trained.train, trained.evaluate):
        with pytest.raises(SentidbError, match=message):
            verb("en-test", **arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"folds": 1}, "--folds must be between 2 and 100, not 1"),
        ({"folds": 3, "leave_one_out": True}, "Choose one of --test, --folds and --leave-one-out"),
        ({"leave_one_out": True}, "would have to train 160 times"),
        ({"test": "en"}, "leaves none to learn from"),
        ({"test": "missing"}, "missing"),
    ],
)
def test_bad_evaluations(trained, arguments, message):
    with pytest.raises(SentidbError, match=message):
        trained.evaluate("en", **arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Give either a text or --file"),
        ({"texts": "Nice.", "file": "reviews.csv"}, "Give either a text or --file"),
        ({"texts": ["Nice.", 5]}, "Text 2 is a"),
        ({"texts": "Nice.", "language": "fr"}, '--language must be one of .*, not "fr"'),
        ({"texts": "Nice.", "evidence": -1}, "--evidence must be 0 or more"),
        ({"file": "missing.csv"}, "missing.csv"),
    ],
)
def test_bad_texts(trained, arguments, message):
    with pytest.raises(SentidbError, match=message):
        trained.classify("en", **arguments)


def test_a_missing_model_names_the_command_that_makes_it(trained):
    with pytest.raises(NotFoundError, match="`sentidb train en-test --method rmi`"):
        trained.classify("en-test", "Nice.", method="rmi")
    with pytest.raises(NotFoundError, match="`sentidb train en-test`"):
        trained.predict("en-test")


@pytest.mark.parametrize("method", METHODS[:4])
@pytest.mark.parametrize(("stars", "message"), [(5, "two classes"), (None, "--rating")])
def test_too_few_classes(scratch, corpus, method, stars, message):
    load(scratch, corpus, reviews(5, stars=[stars]))
    for verb in (scratch.train, scratch.evaluate):
        with pytest.raises(SentidbError, match=message):
            verb(corpus, method)
    assert scratch.models(corpus) == []


def test_dictionary_needs_a_base_lexicon_but_no_labels(warehouse, scratch, corpus):
    for place in (warehouse, scratch):
        load(place, corpus, reviews(5, stars=[None]))
    with pytest.raises(SentidbError, match="Name one with --base"):
        warehouse.train(corpus, "dictionary")
    assert scratch.train(corpus, "dictionary")["predicted"] == 5


def test_stars_need_ratings(scratch, corpus):
    load(scratch, corpus, [{"text": "Lovely.", "label": "positive"}, {"text": "Awful.", "label": "negative"}])
    with pytest.raises(SentidbError, match="with stars for --task stars"):
        scratch.train(corpus, task="stars")
    with pytest.raises(SentidbError, match="too small to evaluate"):
        scratch.evaluate(corpus)
