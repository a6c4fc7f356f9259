import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentidb.errors import NotFoundError, SentidbError
from sentidb.lexicons import versions as publishing
from tests.lexicons.stays import BAD, GOOD, entries, import_base, load, stays, versions


def in_use(warehouse):
    return {row["version"] for row in entries(warehouse).values()}


def test_unchanged_counts_make_no_version(loaded):
    assert loaded.lexicon.recompute("stays")["changed"]
    load(loaded, [{"text": "It was fine.", "rating": 3}])
    assert not loaded.lexicon.recompute("stays")["changed"]
    load(loaded, stays(1, 0, first=100))
    assert loaded.lexicon.list("stays")[0]["changes_since"] == 2
    assert loaded.lexicon.recompute("stays")["version"] == 2


def test_what_cannot_be_learned_leaves_the_old_version_and_settings(loaded):
    loaded.lexicon.recompute("stays", "base")
    before = entries(loaded)
    with pytest.raises(NotFoundError, match="There are: base"):
        loaded.lexicon.recompute("stays", "nothing")
    with pytest.raises(SentidbError, match="--shift must be between"):
        loaded.lexicon.recompute("stays", shift=float("nan"))
    assert not loaded.lexicon.recompute("stays")["changed"]
    negative = loaded.sql("select review_id from reviews where label = 'negative'")
    loaded.delete("stays", review_ids=[row["review_id"] for row in negative])
    with pytest.raises(SentidbError, match="20 positive and 0 negative"):
        loaded.lexicon.recompute("stays")
    loaded.sql("update sentidb_store.corpora set analyser_version = null")
    with pytest.raises(SentidbError, match="reanalysis"):
        loaded.lexicon.recompute("stays")
    assert entries(loaded) == before


def test_readers_see_the_old_version_until_the_new_one_is_whole(loaded, monkeypatch):
    loaded.lexicon.recompute("stays")
    loaded.sql("create view mine as select * from lexicon; set lock_timeout = '1s'")
    before, seen = entries(loaded), []

    def fail_at_the_last_step(*_):
        seen.append(entries(loaded))
        raise OSError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(publishing, "_prune", fail_at_the_last_step)
        with pytest.raises(OSError, match="disk full"):
            loaded.lexicon.recompute("stays", "base")
    assert seen == [before] == [entries(loaded)]
    loaded.lexicon.recompute("stays", "base")
    assert loaded.sql("select distinct version from mine") == [{"version": 2}]


def test_simultaneous_recomputations_make_one_version(loaded):
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(loaded.lexicon.recompute, ["stays"] * 4))
    assert sorted(result["changed"] for result in results) == [False, False, False, True]


def test_a_diff_names_what_entered_left_and_flipped(loaded):
    loaded.lexicon.recompute("stays")
    load(loaded, stays(100, 100, good=["The bed was cheap and warm."], bad=["The bed was lumpy."], first=100))
    load(loaded, stays(0, 20, bad=["The room was spotless."], first=400))
    loaded.lexicon.recompute("stays")
    changes = {row["lemma"]: row for row in loaded.lexicon.diff("stays")}
    assert [changes[lemma]["change"] for lemma in ("cheap", "lumpy", "spotless")] == [
        "flipped",
        "entered",
        "left",
    ]
    assert [changes["cheap"][name] for name in ("old_tf_positive", "tf_positive", "tf_negative")] == [
        0,
        100,
        20,
    ]
    in_sql = loaded.sql("select lemma from lexicon_changes where (from_version, to_version) = (1, 2)")
    assert {row["lemma"] for row in in_sql} == changes.keys()
    assert {row["lemma"]: row["change"] for row in loaded.lexicon.diff("stays", 2, 1)}["lumpy"] == "left"
    with pytest.raises(NotFoundError, match="There are: 1, 2"):
        loaded.lexicon.diff("stays", 7)


def test_a_pinned_version_stays_in_use(loaded):
    for shift in (0.1, 0.2):
        loaded.lexicon.recompute("stays", "base", shift=shift)
    loaded.lexicon.use("stays", 1)
    assert not loaded.lexicon.recompute("stays", shift=0.3)["in_use"]
    assert in_use(loaded) == {1}
    loaded.lexicon.use("stays", "latest")
    assert in_use(loaded) == {3}
    loaded.lexicon.recompute("stays", shift=0.4)
    assert in_use(loaded) == {4}


def test_an_override_shows_at_once_and_survives_recomputation(loaded):
    loaded.lexicon.override("stays", "unheard", 0.2, pos="adj")
    loaded.lexicon.recompute("stays", "base")
    learned = entries(loaded)["comfy"]["polarity"]
    assert loaded.lexicon.override("stays", "Comfy", -0.1, note="irony")["pos"] == ["ADJ"]
    assert loaded.lexicon.show("stays", version=1, lemma="comfy")[0]["polarity"] == learned
    for _ in range(2):
        found = entries(loaded)
        assert [found["comfy"][name] for name in ("polarity", "base_polarity", "origin")] == [
            -0.1,
            -0.75,
            "override",
        ]
        assert found["unheard"]["polarity"] == 0.2
        loaded.lexicon.recompute("stays", shift=0.3)
    loaded.lexicon.override("stays", "comfy", None)
    assert entries(loaded)["comfy"]["polarity"] == learned
    with pytest.raises(SentidbError, match="from -1 to 1"):
        loaded.lexicon.override("stays", "comfy", 3)


def test_pruning_spares_the_pinned_version_and_a_models(loaded):
    loaded.lexicon.recompute("stays", "base", keep=2)
    loaded.train("stays", "sentence-features")
    loaded.lexicon.recompute("stays", shift=0.1)
    loaded.lexicon.use("stays", 2)
    for shift in (0.2, 0.3, 0.5):
        loaded.lexicon.recompute("stays", shift=shift)
    assert versions(loaded) == [1, 2, 4, 5]
    loaded.delete("stays", everything=True)
    assert not loaded.lexicon.list()


def test_a_replaced_base_lasts_while_a_version_rests_on_it(loaded):
    loaded.lexicon.recompute("stays", "base")
    assert import_base(loaded)["status"] == "unchanged"
    assert import_base(loaded, content="word,pos,polarity\nsublime,ADJ,-0.4\n")["status"] == "replaced"
    assert entries(loaded)["sublime"]["polarity"] == 0.9
    loaded.lexicon.recompute("stays")
    assert {row["lemma"]: row["change"] for row in loaded.lexicon.diff("stays")}["sublime"] == "flipped"
    loaded.lexicon.recompute("stays", keep=1)
    assert loaded.sql("select count(distinct base_id) as n from sentidb_store.base_entries") == [{"n": 1}]


def test_exports_load_in_other_programs_and_back(warehouse, tmp_path):
    load(warehouse, stays(good=[*GOOD, "We adored it."], bad=BAD))
    warehouse.lexicon.recompute("stays")
    warehouse.lexicon.override("stays", "=sum(1)", 0.5, pos="NOUN")
    ours = {lemma: row["polarity"] for lemma, row in entries(warehouse).items()}
    export = warehouse.lexicon.export
    assert {row["lemma"]: row["polarity"] for row in json.loads(export("stays", format="json"))} == ours
    assert "'=sum(1)" in {row["lemma"] for row in csv.DictReader(io.StringIO(export("stays")))}

    export("stays", tmp_path / "vader.txt", format="vader")
    vader = SentimentIntensityAnalyzer(lexicon_file=str(tmp_path / "vader.txt"))
    assert vader.lexicon["adored"] == pytest.approx(4 * ours["adore"], abs=1e-4)
    assert vader.polarity_scores("filthy")["compound"] < 0 < vader.polarity_scores("spotless")["compound"]

    export("stays", f"{tmp_path}/ws/", format="sentiws")
    positive = (tmp_path / "ws/SentiWS_v2.0_Positive.txt").read_text(encoding="utf-8")
    assert f"adore|VVINF\t{ours['adore']:.4f}\tadored\n" in positive
    assert "filthy" not in positive

    for name in ("plain.csv", "plain.json"):
        export("stays", tmp_path / name)
    for name in ("plain.csv", "plain.json", "vader.txt", "ws"):
        warehouse.lexicon.import_(tmp_path / name, name)
        rows = warehouse.sql("select lemma, polarity from base_lexicon_entries where base = %s", [name])
        back = {row["lemma"]: row["polarity"] for row in rows}
        assert {lemma: back[lemma] for lemma in ours} == pytest.approx(ours, abs=1e-4)


def test_the_commands(loaded, cli):
    assert "no lexicon yet" in cli.fails("lexicon", "diff", "stays")
    assert "Made version 1" in cli("lexicon", "recompute", "stays", "--base", "base").stdout
    assert cli.json("lexicon", "override", "stays", "spotless", "-0.5")["version"] == 2
    assert "1 flipped" in cli("lexicon", "diff", "stays").stdout
    assert cli.json("lexicon", "use", "stays", "1")["pinned"]
    assert "pinned" in cli("lexicon", "list").stdout
    assert [row["polarity"] > 0 for row in cli.json("lexicon", "show", "stays", "--top", "1")] == [
        True,
        False,
    ]
    assert len(cli.json("lexicon", "export", "stays")) == len(entries(loaded))


def test_a_mistaken_option_is_an_error(loaded, tmp_path):
    for option in ("origin", "pos", "language"):
        with pytest.raises(SentidbError, match=option):
            loaded.lexicon.show("stays", **{option: "other"})
    with pytest.raises(SentidbError, match="An export is text"):
        loaded.lexicon.export("stays", tmp_path / "lexicon.xlsx")
