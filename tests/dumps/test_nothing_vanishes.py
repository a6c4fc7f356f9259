import gzip
import json

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentidb.dumps import limits
from sentidb.dumps.opening import open_dumps
from sentidb.dumps.options import Conventions, Options
from sentidb.errors import SentidbError
from tests.dumps.reading import TEXTS, as_csv, as_json_lines, as_workbook, as_zip, read, write


@pytest.mark.parametrize("form", ["{n},{text},{stars}", "{stars},{text}", "{text},{stars}", "{text}\t{stars}"])
@pytest.mark.parametrize(
    "texts",
    [
        ['"Never closed', "Second one", "Third one"],
        ["First one", '"Opened here', "Swallowed one", 'A screen of 5"', "Last one"],
        ['"Opened here', 'A screen of 5"'],
        ['"Opened here', 'He said "hi" to me', "Last one"],
        ['"Great" is the word', "Second one", '"Last and open'],
    ],
)
def test_a_stray_quote_merges_no_reviews(tmp_path, form, texts):
    lines = [form.format(n=n, text=text, stars=4) for n, text in enumerate(texts)]
    content = "\n".join([form.format(n="id", text="text", stars="stars"), *lines]) + "\n"
    reading = read([write(tmp_path, "a.csv", content)])
    assert reading.field("text") == texts
    assert reading.field("line") == list(range(2, len(texts) + 2))


def test_careless_rows_are_read_where_only_one_reading_fits(tmp_path):
    content = (
        'id,text,stars\n1,Plain,5\n2,"He said "hi" to me, twice",4\n3,Cheap, small, and loud,2\n4,Unrated\n'
        '5,Extra,3,,\n6,"Open\n7,"Proper, in\ntwo lines",1\n8,too,many,cells,1\nfragment\n'
    )
    reading = read([write(tmp_path, "a.csv", content)])
    assert [(review.text, review.stars) for review in reading.reviews] == [
        ("Plain", 5),
        ('He said "hi" to me, twice', 4),
        ("Cheap, small, and loud", 2),
        ("Unrated", None),
        ("Extra", 3),
        ("Proper, in\ntwo lines", 1),
    ]
    assert [row.line for row in reading.set_aside] == [7, 10, 11]


def test_lines_of_a_review_that_resemble_rows(tmp_path):
    texts = ["Toll\n4,5 Sterne von mir", "Two things\n1, the price\n2, the size", "Fine"]
    assert (
        read([write(tmp_path, "a.csv", as_csv([("stars", "text"), *((5, t) for t in texts)]))]).field("text") == texts
    )


def test_rows_without_a_review_are_set_aside(tmp_path):
    rows = [
        ("text", "title", "stars"),
        ("", "Only a title", 5),
        (" ", "", 4),
        ("Fine", "", 3),
        ("Total", "", 12),
    ]
    reading = read([write(tmp_path, "a.csv", as_csv(rows))])
    assert [(r.title, r.text, r.stars) for r in reading.reviews] == [
        ("Only a title", "", 5),
        (None, "Fine", 3),
    ]
    assert [row[:2] for row in reading.set_aside] == [(3, "it has no text"), (5, "it is a row of totals")]


def test_broken_json_lines_are_set_aside(tmp_path):
    good = json.dumps({"text": TEXTS[0]})
    deep = [f'{{"text": "a", "x": {"[" * depth}{"]" * depth}}}' for depth in (limits.NESTING, 100_000)]
    reading = read([write(tmp_path, "a.jsonl", "\n".join(['{"text": "cut', good, "[1]", "", "{}", *deep, good]))])
    assert reading.field("line") == [2, 8]
    assert [row.line for row in reading.set_aside] == [1, 3, 6, 7]
    assert all("nested" in row.reason for row in reading.set_aside[2:])


@pytest.mark.parametrize("spell", [as_json_lines, json.dumps])
def test_awkward_values_load(tmp_path, spell):
    awkward = {"text": "a\0b\ud800c\\u0000", "k\0": ["\udfff", float("nan"), 10**30]}
    long = "word " * 28_000
    first, second = read([write(tmp_path, "a.json", spell([{"text": long}, awkward]))]).reviews
    assert first.text == long
    assert (second.text, second.repaired) == ("a\ufffdb\ufffdc\\u0000", 4)
    assert second.metadata == {"k\ufffd": ["\ufffd", None, str(10**30)]}


def test_long_numeric_ids_keep_every_digit(tmp_path):
    ids = [10**22 + 1, 10**22 + 2]
    path = write(tmp_path, "a.jsonl", as_json_lines({"text": TEXTS[0], "id": id} for id in ids))
    assert read([path], id="id").field("external_id") == list(map(str, ids))


def test_a_number_of_any_length(tmp_path):
    path = write(tmp_path, "a.json", f'[{{"text": "Fine", "n": {"9" * 5000}}}]')
    assert read([path]).field("metadata") == [{"n": "9" * 5000}]


def test_long_cells(tmp_path):
    texts = ["word, " * 24_000, "nul\0", "x" * (limits.REVIEW_CHARACTERS + 1), "Fine"]
    reading = read([write(tmp_path, "a.csv", as_csv([("text", "stars"), *((text, 4) for text in texts)]))])
    assert reading.field("text") == [texts[0], "nul\ufffd", "Fine"]
    assert "longer than the limit" in reading.set_aside[0].reason


def nested_zip(depth):
    return as_zip({"inner": nested_zip(depth - 1)}) if depth else "text\nFine\n"


FAR_CELL = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
REFUSED = {
    "empty.csv": (b"", "holds no rows"),
    "header.csv": ("text,stars\n", "holds no rows"),
    "cut.csv.gz": (gzip.compress(b"text\nFine\n" * 100)[:-9], "cut.csv.gz cannot be read"),
    "cut.zip": (as_zip({"a.csv": "text\nFine\n"})[:-30], "cut.zip cannot be read"),
    "cut.json": ('[\n{"text": "Fine"},\n{"text": "Cu', "line 3, is not valid JSON"),
    "unclosed.json": ('[{"text": "Fine"}', "ends too early"),
    "cut.xml": ("<all>\n<review><text>Fine</text></review>\n<review>", "line 3, is not valid XML"),
    "entities.xml": ('<!DOCTYPE all [<!ENTITY a "aa">]><all><text>&a;</text></all>', "declares the entity"),
    "outside.xml": ('<!DOCTYPE all [<!ENTITY a SYSTEM "other.txt">]><all><text>&a;</text></all>', "declares the"),
    "deep.xml": ("<x>" * 100_000, "nested more than"),
    "cut.parquet": (b"PAR1\x15\x04", "cannot be read as Parquet"),
    "cut.xls": (b"\xd0\xcf\x11\xe0" + b"\0" * 600, "cannot be read as a spreadsheet"),
    "far-cell.xlsx": (as_workbook({"Sheet": FAR_CELL}), "stray cell"),
    "stray-cell.xlsx": (as_workbook({"Sheet": FAR_CELL.replace("XFD", "BZ")}), "stray cell"),
    "deep.json": ("[" * 100_000, "nested more than"),
    "deep.zip": (nested_zip(6), "packed more than"),
    "page.csv": ("<!DOCTYPE html>\n<p>Please log in, then try again</p>", "no format"),
    "picture.csv": (bytes(range(256)) * 4, "no format"),
    "pictures.zip": (as_zip({"a.png": "x"}), "no file of data"),
    "tangle.csv": ("text,stars\n" + 'a","b\n' * 3000, "too many quotes"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_unreadable_files_are_refused_by_name(tmp_path, name):
    content, message = REFUSED[name]
    with pytest.raises(SentidbError, match=message) as error:
        read([write(tmp_path, name, content)])
    assert name in str(error.value)


def test_a_missing_file(tmp_path):
    with pytest.raises(SentidbError, match="No such file"):
        read([tmp_path / "gone.csv"])


@pytest.mark.parametrize("start", ["text\nFine\n", '[{"text": "', '{"text": "a"}\n{"text": "'])
def test_the_limit_on_a_line(tmp_path, monkeypatch, start):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 10_000)
    with pytest.raises(SentidbError, match="longer than the limit of 10,000"):
        read([write(tmp_path, "a", start + "x" * 600_000)])


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: as_zip({"a": gzip.compress(data)})])
def test_the_limit_on_unpacking(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    with pytest.raises(SentidbError, match="unpacks to more than"):
        read([write(tmp_path, "a", pack(b"\n" * 2**23))])


def test_the_limit_on_a_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CELLS", 3)
    with pytest.raises(SentidbError, match="spans more than 3 cells"):
        read([write(tmp_path, "a.xlsx", as_workbook({"Sheet": [("text", "stars"), ("Fine", 4)]}))])


def test_a_file_that_changes_after_its_survey(tmp_path):
    path = write(tmp_path, "a.csv", "text\nFine\n")
    with open_dumps([path], Options(), Conventions()) as (dump,):
        path.write_text("text\nFine\nMore\n")
        with pytest.raises(SentidbError, match="changed while"):
            list(dump)


@given(
    rows=st.lists(st.tuples(st.text("ab ü,;\t\"'\\\n\r|"), st.integers(1, 5)), min_size=1, max_size=8),
    delimiter=st.sampled_from(",;\t|"),
)
def test_a_proper_table_comes_back_as_it_was_written(tmp_path, rows, delimiter):
    rows = [(f"Text {text}", stars) for text, stars in rows]
    content = as_csv([("id", "text", "stars"), *((n, *row) for n, row in enumerate(rows))], delimiter=delimiter)
    assert [(r.text, r.stars) for r in read([write(tmp_path, "a.csv", content)]).reviews] == rows


@given(
    start=st.sampled_from(
        ["", "text,stars\n", "a\t1\n", '{"text": "a"}\n', "[{", "<a><b>", "<Content>", "review/text: "]
    ),
    pieces=st.lists(
        st.sampled_from([*'"\n\r,;\t{}[]:\\\0 5é', "text", "Good one", "</b></a>", '{"text": "b"}', "\n\n"])
    ),
)
def test_any_content_is_accounted_for_or_refused(tmp_path, start, pieces):
    try:
        reading = read([write(tmp_path, "a.csv", start + "".join(pieces))])
    except SentidbError as error:
        assert "a.csv" in str(error)
    else:
        stored = [(r.text, r.title, r.metadata) for r in reading.reviews] + [list(row) for row in reading.set_aside]
        assert b"\\u0000" not in orjson.dumps(stored)


keys = st.sampled_from(
    ["text", "reviews", "data", "rating", "year", "month", "answers", "id", "7", "a.b", "pros", "name"]
)
leaves = st.sampled_from([None, True, 3, 2024, 1.5, "", "null", "It works very well", "2 days ago", "2024-03-04"])
trees = st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4))


@settings(max_examples=300)
@given(
    st.lists(st.dictionaries(keys, trees, min_size=1), min_size=1, max_size=3),
    st.sampled_from([as_json_lines, json.dumps]),
)
def test_any_tree_is_accounted_for_or_refused(tmp_path, values, spell):
    try:
        read([write(tmp_path, "a.json", spell(values))])
    except SentidbError as error:
        assert "a.json" in str(error)


@pytest.mark.parametrize(
    ("top", "set_aside", "reviews"),
    [
        ("Reviews of March,,,\n,,,\n", [1], 3),
        ("Nobody asked me for a rating.,,,\n", [], 4),
        ("Q2,Q1,StartDate,Progress\nTell us why,How was it?,Start Date,Progress\n", [2], 3),
        ("Comments,Stars,Date,Progress\nOpen-Ended Response,Response,,\n", [2], 3),
        ("Comments,Stars,Date,Progress\nNobody asked me,,,\n", [], 4),
    ],
)
def test_titles_and_second_headers_are_no_reviews(tmp_path, top, set_aside, reviews):
    rows = "".join(f"It works as it should do,{stars},2024-03-14,100\n" for stars in (5, 1, 3))
    reading = read([write(tmp_path, "a.csv", top + rows)])
    assert [row.line for row in reading.set_aside] == set_aside
    assert len(reading.reviews) == reviews
    assert reading.field("rating")[-3:] == [5, 1, 3]
