import bz2
import csv
import gzip
import io
import json
import lzma
import sys
import tarfile
from datetime import UTC, datetime
from decimal import Decimal
from xml.sax.saxutils import escape

import pandas
import psutil
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.dumps.formats.tables import table_rows
from sentidb.dumps.opening import open_dumps
from sentidb.dumps.options import Conventions, Options
from sentidb.dumps.unpacking.sources import find_sources
from sentidb.errors import SentidbError
from tests.dumps.reading import TEXTS, as_csv, as_json_lines, as_open_document, as_workbook, as_zip, read, write

ROWS = [
    ("rating", "text", "product"),
    (5, 'Schön, "leise"; und schnell für 20 €', "Kocher"),
    (1, "Two lines\nand a \\ backslash", "Toaster"),
    (3, "It's all right", "Mixer"),
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
CSV = as_csv(ROWS)
LINES = as_json_lines(RECORDS)


def as_tar(name, content):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def as_parquet(records):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), out)
    return out.getvalue()


def as_xml(form, encoding="UTF-8"):
    rows = "\n".join(form.format(*(escape(str(cell)) for cell in row)) for row in ROWS[1:])
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<export><made>today</made><all>\n{rows}</all></export>'


SPELLINGS = {
    "plain.csv": CSV,
    "no-extension": CSV,
    "semicolons.csv": as_csv(ROWS, delimiter=";"),
    "tabs.txt": as_csv(ROWS, delimiter="\t"),
    "pipes.csv": as_csv(ROWS, delimiter="|"),
    "all-quoted.csv": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "single-quotes.csv": as_csv(ROWS, quoting=csv.QUOTE_ALL, quotechar="'"),
    "backslashes.csv": as_csv(ROWS, quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
    "old-mac.csv": CSV.replace("\r\n", "\r"),
    "sep-line.csv": "sep=;\r\n" + as_csv(ROWS, delimiter=";"),
    "title.csv": "Reviews, exported today\r\nAuthor:,Ann\r\n\r\n" + CSV,
    "gaps.csv": as_csv([ROWS[0], (), ROWS[1], ("", "", ""), (" ",), *ROWS[2:], ("", "", "")]),
    "joined.csv": "Export\n" + as_csv(ROWS[:2]) + "Export\n\ufeff" + as_csv([ROWS[0], *ROWS[2:]]),
    "joined-in-another-order.csv": as_csv(ROWS[:2]) + as_csv(row[::-1] for row in [ROWS[0], *ROWS[2:]]),
    "sorted.csv": as_csv([ROWS[1], ROWS[0], *ROWS[2:]]),
    "bom.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.encode("cp1252"),
    "utf-16.txt": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "utf-16-be.csv": ("\ufeff" + CSV).encode("utf-16-be"),
    "lines.json": LINES,
    "python-literals.json": "".join(f"{record!r}\n" for record in RECORDS),
    "array.json": json.dumps(RECORDS),
    "indented.json": json.dumps(RECORDS, indent=2),
    "objects-in-a-row.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped.json": json.dumps({"message": "ok", "data": {"reviews": RECORDS}}),
    "wrapped-in-any-key.json": json.dumps({"export": RECORDS, "page": 1}, indent=1),
    "by-column.json": pandas.DataFrame(RECORDS).to_json(),
    "lists.json": json.dumps(pandas.DataFrame(RECORDS).to_dict("list")),
    "split.json": pandas.DataFrame(RECORDS).to_json(orient="split"),
    "by-index.json": pandas.DataFrame(RECORDS).to_json(orient="index"),
    "table.json": pandas.DataFrame(RECORDS).to_json(orient="table"),
    "entry-per-line.json": '{"feed": {"entry": [\n'
    + ",\n".join(map(json.dumps, RECORDS))
    + '], "link": [\n{"a": 1}]}}',
    "first-entry-on-first-line.json": '{"results": [' + ",\n".join(map(json.dumps, RECORDS)) + "]}",
    "comma-first.json": "[" + "\n,".join(map(json.dumps, RECORDS)) + "\n]",
    "trailing-comma.json": "```json\n[\n" + "".join(f"{json.dumps(record)},\n" for record in RECORDS) + "]\n```\n",
    "pages.json": json.dumps([RECORDS[:2], [], RECORDS[2:]]),
    "pages-as-objects.json": json.dumps([{"page": 1, "items": RECORDS[:2]}, {"page": 2, "items": RECORDS[2:]}]),
    "pages-by-number.json": json.dumps({"1": RECORDS[:2], "2": RECORDS[2:]}),
    "pages-on-lines.jsonl": as_json_lines([RECORDS[:2], RECORDS[2:]]),
    "responses-on-lines.jsonl": as_json_lines({"message": "All is well", "data": [record]} for record in RECORDS),
    "feeds.json": json.dumps([{"feed": {"entry": RECORDS[:2]}}, {"feed": {"entry": RECORDS[2]}}]),
    "splits.json": json.dumps({"train": RECORDS[:2], "test": RECORDS[2:], "about": {"licence": "None at all, sadly"}}),
    "keyed-by-name.json": json.dumps(dict(zip(("ann", "bob", "eve"), RECORDS, strict=True))),
    "graph.json": json.dumps({"data": {"shop": {"reviews": {"edges": [{"node": record} for record in RECORDS]}}}}),
    "search-hits.json": json.dumps({"hits": {"hits": [{"_index": "a", "_source": record} for record in RECORDS]}}),
    "with-comments.json": json.dumps(
        [
            record | {"comments": [{"id": 1, "author": "a", "date": "2024-01-01", "text": "I agree"}]}
            for record in RECORDS
        ]
    ),
    "beside-products.json": json.dumps({"products": [{"id": 1, "title": "A kettle of steel"}], "reviews": RECORDS}),
    "elements.xml": as_xml("<review><rating>{}</rating><text>{}</text><product>{}</product></review>"),
    "attributes.xml": as_xml('<review rating="{0}" product="{2}">{1}</review>'),
    "fields.xml": as_xml(
        '<row><field name="rating">{}</field><field name="text">{}</field><field name="product">{}</field></row>'
    ),
    "markup.xml": as_xml(
        '<r><rating>{}</rating><text lang="en"><p>{}</p></text><product><name>{}</name></product></r>'
    ),
    "windows.xml": as_xml('<r rating="{}"><text>{}</text><product>{}</product></r>', "windows-1252").encode("cp1252"),
    "aligned.csv": "".join(",".join(f"{as_csv([[cell]]).strip():<44}" for cell in row) + "\n" for row in ROWS),
    "a.parquet": as_parquet(RECORDS),
    "a.ods": as_open_document(ROWS),
    "a.xlsx": as_workbook({"Notes": [("Exported for the team",)], "Data": [("Reviews",), (), *ROWS]}),
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.jsonl.bz2": bz2.compress(LINES.encode()),
    "a.csv.xz": lzma.compress(CSV.encode()),
    "a.parquet.gz": gzip.compress(as_parquet(RECORDS)),
    "a.zip": as_zip({"README.txt": "Our reviews", "__MACOSX/._a": "x", "in/a.gz": gzip.compress(CSV.encode())}),
    "a.tar.gz": as_tar("./a.csv", CSV.encode()),
}


def assert_standard(reading):
    assert [(review.rating, review.text, review.item) for review in reading.reviews] == ROWS[1:]
    assert reading.set_aside == []


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_reviews(tmp_path, name):
    assert_standard(read([write(tmp_path, name, SPELLINGS[name])]))


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CSV.encode()))))
    assert_standard(read(["-"]))


def test_mappings_may_come_only_once():
    assert_standard(read(record for record in RECORDS))
    assert read([]).dumps[0].rows == 0


def test_data_frame_with_missing_values():
    frame = pandas.DataFrame(
        {
            "text": TEXTS[:2],
            "stars": [4.0, float("nan")],
            "date": pandas.to_datetime(["2024-03-01", None]),
            "votes": pandas.array([3, None], dtype="Int64"),
        }
    )
    reading = read(frame)
    assert reading.field("stars") == [4, None]
    assert reading.field("posted_at") == [datetime(2024, 3, 1, tzinfo=UTC), None]
    assert reading.field("metadata") == [{"votes": 3}, {}]


def test_parquet_types(tmp_path):
    moment = datetime(2024, 3, 1, 12, tzinfo=UTC)
    record = {"text": TEXTS[0], "rating": Decimal("4.5"), "date": moment, "lat": float("nan"), "tags": ["a"]}
    (review,) = read([write(tmp_path, "a.parquet", as_parquet([record]))]).reviews
    assert (review.rating, review.posted_at, review.metadata) == (4.5, moment, {"tags": ["a"]})


def test_no_unused_parquet_column_refuses_the_file(tmp_path):
    nanoseconds = pyarrow.timestamp("ns", "Europe/Berlin")
    columns = {
        "text": [TEXTS[0]],
        "date": pyarrow.array([1709294400 * 10**9 + 1], nanoseconds),
        "seen": pyarrow.array([{"at": [1]}], pyarrow.struct([("at", pyarrow.list_(nanoseconds))])),
        "by_day": pyarrow.array([[("a", 1)]], pyarrow.map_(pyarrow.string(), nanoseconds)),
        "took": pyarrow.array([1], pyarrow.duration("ns")),
        "clock": pyarrow.array([1], pyarrow.time64("ns")),
        "until": pyarrow.array([253402300799 * 10**6], pyarrow.timestamp("us", "Asia/Tokyo")),
        "never": pyarrow.array([2**31 - 1], pyarrow.date32()),
        "far": pyarrow.array([2**63 - 1], pyarrow.timestamp("us")),
        "kind": pyarrow.array(["a"]).dictionary_encode(),
        "blob": [b"\xff\0"],
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    (review,) = read([tmp_path / "a.parquet"]).reviews
    assert review.posted_at == datetime(2024, 3, 1, 12, tzinfo=UTC)
    assert review.metadata.keys() == columns.keys() - {"text", "date"}
    assert review.metadata["until"].startswith("9999-12-31")


def test_lines_are_those_of_the_file(tmp_path):
    lines = {"title.csv": [5, 6, 8], "indented.json": [2, 7, 12], "a.xlsx": [4, 5, 6]}
    for name, expected in lines.items():
        assert read([write(tmp_path, name, SPELLINGS[name])]).field("line") == expected


@pytest.mark.parametrize("offset", [0, 2**20 - 1, 2**20 + 5])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_late(tmp_path, encoding, offset):
    start = "text\n" + ("x" * 1023 + "\n") * 1023
    content = start + "y" * max(0, offset - len(start)) + "été\n"
    assert read([write(tmp_path, "a.csv", content.encode(encoding))]).reviews[-1].text.endswith("été")


@given(st.text("aé’€ßüÃ°… ", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_anything_else(tmp_path, text, encoding):
    assert read([write(tmp_path, "a.csv", f"text\nRië {text}.\n".encode(encoding))]).field("text") == [f"Rië {text}."]


def test_a_damaged_byte_is_replaced_and_counted(tmp_path):
    reading = read([write(tmp_path, "a.csv", ("text\n" + "Sehr schön\n" * 200).encode() + b"Cut \xc3 here\n")])
    assert reading.field("text")[-2:] == ["Sehr schön", "Cut \ufffd here"]
    assert reading.field("repaired")[-2:] == [0, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("padding", range(4))
def test_no_character_is_cut_when_the_encoding_is_told(tmp_path, encoding, padding):
    texts = ["é" + "x" * padding, *["😀ü€ ja"] * 400]
    assert read([write(tmp_path, "a.csv", "\n".join(["text", *texts]).encode(encoding))]).field("text") == texts


def test_snap_blocks(tmp_path):
    block = "product/productId: B1\nproduct/title: Tea\nreview/score: {}\n"
    block += "review/summary: Hm\nreview/text: {}\n \n"
    content = block.format("5.0", "Fine tea\nin two lines") + block.format("1.0", "Stale")
    reading = read([write(tmp_path, "foods.txt", content)])
    assert [(r.line, r.item, r.stars, r.title, r.text) for r in reading.reviews] == [
        (1, "B1", 5, "Hm", "Fine tea\nin two lines"),
        (8, "B1", 1, "Hm", "Stale"),
    ]


def test_tripadvisor_blocks_take_the_hotel_from_the_name(tmp_path):
    content = (
        "<Overall Rating>4\n<Avg. Price>$120\n\n"
        '<Author>ann\n<Content>Quiet room\n<Date>Oct 6, 2008\n<img src="new.gif"/>\n<Rating>2\t5\t-1\t\n\n'
        "<Author>bob\n<Content>No idea\n<Date>Oct 7, 2008\n<Rating>-1\t-1\t-1\t\n\n"
    )
    for name in ("hotel_71_parsed.txt", "hotel_72_parsed.txt"):
        write(tmp_path, name, content)
    reading = read([tmp_path])
    assert reading.field("item") == ["71", "71", "72", "72"]
    assert reading.field("stars") == [2, None, 2, None]
    assert reading.reviews[0].posted_at == datetime(2008, 10, 6, tzinfo=UTC)
    assert reading.dumps[0].reading.digest != reading.dumps[1].reading.digest


def test_reviews_inside_their_product(tmp_path):
    hotel = {"Reviews": [{"Content": text, "Ratings": {"Service": 1, "Overall": "4.0"}} for text in TEXTS]}
    hotel["HotelInfo"] = {"HotelID": "h7", "Name": "Seaview"}
    for name, content in {"one.json": json.dumps(hotel), "many.jsonl": as_json_lines([hotel] * 2)}.items():
        reviews = read([write(tmp_path, name, content)]).reviews
        assert [(r.text, r.stars, r.item) for r in reviews[:3]] == [(text, 4, "h7") for text in TEXTS]
        assert reviews[2].metadata["Ratings"] == {"Service": 1}


def test_a_lone_review_is_not_its_reply(tmp_path):
    content = json.dumps({"response": {"text": "Thank you"}, "text": TEXTS[0]})
    assert read([write(tmp_path, "a.json", content)]).field("text") == TEXTS[:1]


def test_a_json_array_longer_than_one_chunk(tmp_path):
    records = [{"text": f"{TEXTS[0]} ü {n}", "n": n / 7} for n in range(9000)]
    reading = read([write(tmp_path, "a.json", json.dumps(records, indent=1))])
    assert [{"text": review.text} | review.metadata for review in reading.reviews] == records
    assert reading.reviews[-1].line == 2 + 4 * 8999


@pytest.mark.parametrize(
    "lines",
    [
        ["Great, 10/10"],
        ["Nice, really nice", "Bad, very bad", '"Quoted" at the start, too', "Fine, thanks"],
        ["I like it", "Nice fit, details, and colour", "Too small", "Fine"],
        ["[spoiler] He dies", "{sigh} Not again"],
    ],
)
def test_plain_text_has_one_text_a_line(tmp_path, lines):
    assert read([write(tmp_path, "a.txt", "\n\n".join(lines))]).field("text") == lines


def test_labels_from_folders_and_fasttext(tmp_path):
    write(tmp_path, "neg/0_2.txt", "Dull,1\nand long")
    write(tmp_path, "pos/all.txt", "Fun\n\nMoving\n")
    write(tmp_path, "train.ft", "__label__negative Slow\n")
    pairs = {(review.text, review.label) for review in read([tmp_path]).reviews}
    assert pairs == {
        ("Dull,1\nand long", "negative"),
        ("Fun", "positive"),
        ("Moving", "positive"),
        ("Slow", "negative"),
    }


def test_sheets(tmp_path):
    path = write(tmp_path, "a.xlsx", as_workbook({"May": ROWS[:2], "Empty": [], "June": [ROWS[0], *ROWS[2:]]}))
    reading = read([path])
    assert_standard(reading)
    assert len({dump.reading.digest for dump in reading.dumps}) == 2
    assert read([path], sheet="june").field("item") == ["Toaster", "Mixer"]
    with pytest.raises(SentidbError, match='--sheet one of "May"'):
        read([path], sheet="July")


def test_the_digest_is_that_of_the_content(tmp_path):
    paths = [write(tmp_path, name, SPELLINGS[name]) for name in ("plain.csv", "a.csv.gz", "a.zip", "lines.json")]
    digests = [dump.reading.digest for dump in read(paths).dumps]
    assert digests[0] == digests[1] == digests[2] != digests[3]


def test_a_folder_keeps_no_file_open(tmp_path):
    for number in range(30):
        write(tmp_path, f"part/{number:02}.csv", CSV)
    for name in (".DS_Store", "README.md", "logo.png", "part/_SUCCESS", "part/empty.csv"):
        write(tmp_path, name, "")
    with open_dumps([tmp_path], Options(), Conventions()) as dumps:
        assert sum(len(list(dump)) for dump in dumps) == 90
        assert not [file for file in psutil.Process().open_files() if str(tmp_path) in file.path]


@pytest.mark.parametrize("name", ["semicolons.csv", "a.zip", "lines.json", "a.parquet"])
def test_table_rows(tmp_path, name):
    (source,) = find_sources([write(tmp_path, name, SPELLINGS[name])], tmp_path)
    rows = table_rows(source, tmp_path, lambda first: len(first[0]) == 3)
    assert list(rows) == [list(map(str, row)) for row in ROWS]


def test_columns_in_python(tmp_path):
    import pandas

    columns = {"hotel": ["A", "B", "A"], "review": TEXTS}
    frame = pandas.DataFrame(columns).set_index("hotel")
    for source in (columns, frame, frame["review"]):
        reading = read(source)
        assert (reading.field("item"), reading.field("text")) == (columns["hotel"], TEXTS)
    with write(tmp_path, "a.csv", "text\nFine\n").open() as file, pytest.raises(SentidbError, match="Give the path"):
        read(file)


def test_a_file_saved_for_macintosh(tmp_path):
    text = "Für den Preis wäre ein größerer Deckel schön, sonst gehört er in den Müll."
    assert read([write(tmp_path, "mac.csv", f"Text;Sterne\r{text};2\r".encode("mac-roman"))]).field("text") == [text]
