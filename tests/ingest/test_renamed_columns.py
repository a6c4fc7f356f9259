"""A daily export whose columns get names that say nothing."""

import re

import pytest

from sentidb import SentidbError
from tests import samples

COLUMNS = ["review_id", "item", "author", "title", "date", "rating", "text"]


def export(days, renamed=None, columns=COLUMNS, **more):
    rows = (
        [f"R{n}", "Inn", f"guest{n}", f"Day {n}", f"2024-03-{n + 13}", 5 - n % 5, f"We slept well in room {n}."]
        for n in range(days)
    )
    return [
        {(renamed or {}).get(name, name): cell for name, cell in zip(COLUMNS, row, strict=True) if name in columns}
        | more
        for row in rows
    ]


def said(corpus):
    columns = ("external_id", "item", "author", "title", "posted_at", "stars", "text", "metadata")
    return sorted(str([review[name] for name in columns]) for review in corpus.reviews())


@pytest.mark.parametrize(
    ("renamed", "columns"),
    [
        ({"rating": "im_r", "date": "im_d"}, COLUMNS),
        ({"rating": "im_r", "date": "im_d"}, ["date", "rating", "text"]),
        *(({name: "im_x"}, COLUMNS) for name in COLUMNS[:-1]),
    ],
)
def test_the_load_is_refused_with_flags_that_give_the_truth(new_corpus, renamed, columns):
    corpus, truth = new_corpus(), new_corpus()
    corpus.load(export(3, columns=columns))
    before = corpus.reviews()
    with pytest.raises(SentidbError) as refusal:
        corpus.load(export(5, renamed, columns))
    assert corpus.reviews() == before
    flags = dict(re.findall(r'--(\w+) "(\w+)"', str(refusal.value)))
    assert sorted(flags.values()) == sorted(renamed.values())
    corpus.load(export(5, renamed, columns), **flags)
    corpus.load(export(7, renamed, columns))
    truth.load(export(7, columns=columns))
    assert said(corpus) == said(truth)


def test_a_file_with_nothing_new_passes_and_settles_nothing(corpus):
    renamed = {"rating": "im_r"}
    corpus.load(export(3))
    assert corpus.load(export(3, renamed))["already_present"] == 3
    for changed in (export(4, renamed), export(3, renamed, im_r=2)):
        with pytest.raises(SentidbError, match='--rating "im_r"'):
            corpus.load(changed)


def test_none_is_an_answer_that_is_remembered(corpus):
    corpus.load(export(2))
    corpus.load(export(3, {"rating": "floor"}), rating="none")
    corpus.load(export(4, {"rating": "floor"}))
    assert sorted(corpus.column("stars"), key=str) == [4, 5, None, None]


def test_columns_that_are_old_or_unfit_raise_no_question(corpus):
    corpus.load(export(2, floor=3))
    assert corpus.load(export(3, columns=set(COLUMNS) - {"rating"}, floor=3, wing="east"))["added"] == 1


def test_a_rename_among_the_files_of_one_command(corpus, tmp_path):
    samples.write_jsonl(tmp_path / "1.jsonl", export(2))
    samples.write_jsonl(tmp_path / "2.jsonl", export(3, {"date": "im_d"}))
    with pytest.raises(SentidbError, match=r'2\.jsonl.*--date "im_d".*by itself'):
        corpus.load(tmp_path)
    assert not corpus.reviews()
