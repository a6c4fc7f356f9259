import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.errors import SentidbError
from sentidb.lexicons.adaptation import adapt
from sentidb.lexicons.evidence import Classes, Evidence
from sentidb.lexicons.settings import Settings
from sentidb.lexicons.weights import Weight, base_polarities, learn_weights
from sentidb.store.corpora import find_corpus
from sentidb.store.vocabulary import find_words
from tests.lexicons.stays import GOOD, entries, import_base, load, stays

GERMAN = stays(good=["Das Zimmer war sauber."], bad=["Das Zimmer war schmutzig."], first=500)


def test_without_a_base_the_lexicon_is_learned(loaded):
    made = loaded.lexicon.recompute("stays")
    found = entries(loaded)
    assert found["spotless"]["polarity"] > 0.5 > -0.5 > found["filthy"]["polarity"]
    assert {(row["origin"], row["base_polarity"]) for row in found.values()} == {("learned", None)}
    assert (found["spotless"]["seed"], found["rude"]["seed"]) == (1, -1)
    assert not {"blue", "room", "cold", "the"} & found.keys()
    assert (made["version"], made["documents_positive"], made["learned"]) == (1, 20, len(found))


def test_the_papers_shift_alone(loaded):
    loaded.lexicon.recompute("stays", "base", selection=1, learn=False)
    assert {lemma: (row["polarity"], row["origin"]) for lemma, row in entries(loaded).items()} == {
        "comfy": (-0.35, "shifted"),
        "cheap": (-0.3, "shifted"),
        "lovely": (1, "shifted"),
        "blue": (-0.2, "base"),
        "sublime": (0.9, "base"),
        "odd": (0, "base"),
    }


def test_the_counts_overrule_a_base_that_the_shift_leaves_wrong(loaded):
    loaded.lexicon.recompute("stays", "base", selection=1)
    found = entries(loaded)
    assert found["comfy"]["polarity"] > 0.5
    assert (found["comfy"]["base_polarity"], found["comfy"]["origin"]) == (-0.75, "learned")
    assert (found["cheap"]["polarity"], found["spotless"]["base_polarity"]) == (-0.3, None)


def test_settings_are_remembered(loaded):
    loaded.lexicon.recompute("stays", "base", selection=1, shift=0.25)
    load(loaded, stays(first=100))
    assert loaded.lexicon.recompute("stays")["settings"]["bases"] == ["base"]
    assert entries(loaded)["cheap"]["polarity"] == -0.15
    assert loaded.lexicon.recompute("stays", [])["bases"] == []


def test_skewed_classes_make_no_neutral_word_positive(warehouse):
    load(warehouse, stays(positive=95, negative=5))
    warehouse.lexicon.recompute("stays")
    found = entries(warehouse)
    assert found["spotless"]["polarity"] > 0 > found["filthy"]["polarity"]
    assert not {"blue", "room", "lobby"} & found.keys()


def test_rare_words_and_names_stay_out(warehouse):
    named = stays(good=[*GOOD, "We thanked Maria in London."])
    load(warehouse, named + stays(2, 0, good=["The view was sublime, sublime, sublime."] * 4, first=100))
    warehouse.lexicon.recompute("stays")
    assert {"thank", "maria", "london", "sublime"} & entries(warehouse).keys() == {"thank"}


def test_an_adjective_whose_sign_depends_on_its_noun(loaded):
    assert loaded.lexicon.recompute("stays")["ambiguous_adjectives"] == 1
    pairs = [(row["adjective"], row["noun"], row["polarity"] > 0) for row in loaded.lexicon.pairs("stays")]
    assert pairs == [("cold", "beer", True), ("cold", "shower", False)]


def test_each_language_has_its_own_base(loaded):
    import_base(loaded, "ws", "sauber|ADJX\t0.3\tsaubere\nschmuddelig|ADJX\t-0.2\tschmutzig\n")
    with pytest.raises(SentidbError, match="is for de, but the corpus is in en"):
        loaded.lexicon.recompute("stays", "ws")
    load(loaded, GERMAN, language="de")
    loaded.lexicon.recompute("stays", ["ws", "base"], selection=0)
    german = {row["lemma"]: row["base_polarity"] for row in loaded.lexicon.show("stays", language="de")}
    # An inflection is listed only where the corpus has it as a lemma.
    assert german == {"sauber": 0.3, "schmuddelig": -0.2, "schmutzig": -0.2}
    assert entries(loaded)["sublime"]["language"] == "en"


def test_a_language_with_one_class_does_not_stop_the_other(loaded):
    load(loaded, GERMAN[:3], language="de")
    assert "de: it has 3 positive and 0 negative" in loaded.lexicon.recompute("stays")["notes"][0]
    assert {row["language"] for row in entries(loaded).values()} == {"en"}


def test_a_folds_weights_are_those_of_a_corpus_of_only_its_reviews(loaded):
    load(loaded, corpus="fold")
    fold = [row["review_id"] for row in loaded.sql("select review_id from reviews where corpus = 'stays'")]
    load(loaded, stays(good=["The lobby was filthy."], first=100))
    for corpus in ("stays", "fold"):
        loaded.lexicon.recompute(corpus, "base", selection=0.5)
        loaded.lexicon.override(corpus, "odd", 0.3)
    with loaded.database.connection() as connection:
        corpus = find_corpus(connection, "stays")

        def published(name):
            rows = connection.execute(
                f"select {', '.join(Weight._fields)} from sentidb_store.lexicon_weights"
                " join sentidb_store.lexicon_in_use using (version_id) where corpus_id = %s order by word_id",
                [find_corpus(connection, name).corpus_id],
            )
            return [Weight(*row) for row in rows]

        assert learn_weights(connection, corpus, fold) == published("fold") != published("stays")
        assert learn_weights(connection, corpus, None) == published("stays")
        (comfy,) = find_words(connection, [("en", "comfy", "ADJ")])
        unadapted = base_polarities(connection, corpus)
        assert (len(unadapted), unadapted[comfy]) == (5, -0.75)


scores = st.floats(-20, 20)
words = st.lists(st.tuples(st.none() | st.floats(-1, 1), scores, scores, st.floats(0.01, 9)), max_size=60)


@given(words, st.floats(0, 1), st.floats(0, 2), st.booleans())
def test_polarities_stay_in_range_and_mirror_with_the_classes(drawn, selection, shift, learn):
    def judged(side):
        evidence = [
            Evidence(n, "en", "w" * (n + 1), "ADJ", base and side * base, 5, 5, 9, *signed)
            for n, (base, delta, z, size) in enumerate(drawn)
            for signed in [(side * delta, side * z, side * delta, z**2, side * z * size)]
        ]
        return adapt(evidence, Classes("en", 50, 50, 900, 900), Settings((), selection, shift, learn=learn))

    for word, mirrored in zip(judged(1), judged(-1), strict=True):
        assert -1 <= (word.polarity or 0) <= 1
        assert (word.polarity or 0, word.origin) == (-(mirrored.polarity or 0), mirrored.origin)
        assert word.origin != "learned" or (learn and word.polarity * word.log_odds_z > 0)
