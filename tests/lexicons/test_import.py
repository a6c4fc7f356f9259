import gzip
import hashlib
import io
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from benchmarks.lexicons import TABLE_1
from sentidb.cli.common import close_warehouses
from sentidb.cli.main import app
from sentidb.errors import SentidbError
from sentidb.lexicons import fetching, reading
from sentidb.lexicons.formats import dominant_polarity
from tests.dumps.reading import as_csv

SENTIWORDNET = (
    "# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n"
    'a\t00000001\t0.75\t0\tsnug#1 well_kept#1\t"warm; an open quote\n'
    "a\t00000002\t0.5\t0.25\tsnug#2\tclose\n"
    "n\t00000003\t0\t0.25\tdraught#1\tair\n"
    "\t\t\t\t#\t\n"
)
POSITIVE = "\ufeffGenuß|NN\t0.5000\tGenuss,Genüsse\r\nschön|ADJX\t0.2500\tschöne\r\n"
NEGATIVE = "stören|VVINF\t-0.3000\tstört\nunten|ADV\t-0.1000\t\n"


@pytest.fixture(scope="module")
def shared(new_warehouse):
    with new_warehouse() as warehouse:
        yield warehouse


def stored(warehouse, name, language="en"):
    query = "select * from base_lexicon_entries where base = %s and language = %s"
    return {(row["lemma"], row["pos"]): row["polarity"] for row in warehouse.sql(query, [name, language])}


def imported(warehouse, folder, content, name="words.csv", **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    warehouse.lexicon.import_(path, "mine", **options)
    return stored(warehouse, "mine")


def sentiws_zip():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("SentiWS.txt", "About this resource, in prose.\nVersion, 2\n")
        archive.writestr("SentiWS_v2.0_Positive.txt", POSITIVE)
        archive.writestr("SentiWS_v2.0_Negative.txt", NEGATIVE)
    return content.getvalue()


def test_sentiwordnet_averages_senses_and_takes_the_dominant_polarity(shared, tmp_path):
    assert imported(shared, tmp_path, gzip.compress(SENTIWORDNET.encode()), "swn.txt.gz") == {
        ("snug", "ADJ"): 0.625,
        ("well kept", "ADJ"): 0.75,
        ("draught", "NOUN"): 0,
    }


def test_the_real_sentiwordnet_gives_the_papers_table_1(shared_data):
    with gzip.open(shared_data / "lexicons/SentiWordNet_3.0.0.txt.gz", "rt", encoding="utf-8") as lines:
        kept = [line for line in lines if any(f"{lemma}#" in line for lemma, _ in TABLE_1)]
    found = reading.read_lexicon([[reading.LexiconFile("swn", lambda: kept, list)]], None, None)
    entries = {(entry.lemma, entry.pos): entry for entry in found.entries}
    for word, triple in TABLE_1.items():
        negative, positive = entries[word].negative, entries[word].positive
        assert (negative, 1 - negative - positive, positive) == pytest.approx(triple, abs=0.005)
    assert (entries["sufficient", "ADJ"].polarity, entries["moldy", "ADJ"].polarity) == (-0.75, 0)


@given(st.integers(0, 24), st.integers(0, 24))
def test_the_dominant_polarity_is_equation_1_even_at_ties(negative, positive):
    positive = min(positive, 24 - negative)
    objective = 24 - negative - positive
    exact = 0 if objective >= max(negative, positive) else positive if positive >= negative else -negative
    assert dominant_polarity(negative / 24, positive / 24) == pytest.approx(exact / 24)


def test_sentiws_comes_with_its_inflections_and_without_its_notes(shared, tmp_path):
    (tmp_path / "ws.zip").write_bytes(sentiws_zip())
    result = shared.lexicon.import_(tmp_path / "ws.zip")
    assert (result["name"], result["languages"], result["entries"]) == ("sentiws", ["de"], 4)
    assert [name.rpartition("/")[2] for name in result["skipped_files"]] == ["SentiWS.txt"]
    entries = stored(shared, "sentiws", "de")
    assert (len(entries), entries["genuss", "NOUN"], entries["stört", "VERB"]) == (8, 0.5, -0.3)


@pytest.mark.parametrize("header", [[], [("word", "pos", "weight", "inflections")]])
@pytest.mark.parametrize("delimiter", "\t,;")
def test_sentiws_in_four_columns(shared, tmp_path, header, delimiter):
    rows = [line.replace("|", "\t").split("\t") for line in (POSITIVE[1:] + NEGATIVE).splitlines()]
    assert not imported(shared, tmp_path, as_csv(header + rows, delimiter=delimiter))
    entries = stored(shared, "mine", "de")
    assert (len(entries), entries["genüsse", "NOUN"], entries["stört", "VERB"]) == (8, 0.5, -0.3)


def test_total_is_a_word_too(shared, tmp_path):
    assert imported(shared, tmp_path, "word,polarity\nfine,0.5\npoor,-1\ntotal,0.1\n")["total", "ADJ"] == 0.1


def test_vaders_own_file_is_scaled(shared):
    shared.lexicon.import_(str(files("vaderSentiment") / "vader_lexicon.txt"))
    entries = stored(shared, "vader")
    assert (entries["great", "ADJ"], entries[":(", "SYM"]) == (3.1 / 4, -1.9 / 4)


@pytest.mark.parametrize(
    "content",
    [
        "word,polarity\ngrün,0.5\nbad,-1\n",
        "grün\t0.5\nbad\t-1\n",
        "bad;-1,0\ngrün;0,5\n",
        "bad -1\ngrün  0.5\n",
        "Eintrag,Stärke\ngrün,0.5\nbad,-1\n",
        "0.5,grün\n-1,bad\n",
        "Meine Liste\n\nWort;Polarität\nGrün;0,5\n\nBAD;−1,0\n".encode("utf-16"),
        "Score,Note,Term\r\n+0.5,x,grün\r\n-1,y,bad\r\n".encode("cp1252"),
        "gru\u0308n,1\nbad,-1\ngrün,0\n",
        "word,polarity\ngrün,0.5\nword,polarity\nbad,negative\n",
        "grün\t2\nbad\t-4\n",
        "sep=;\nword;polarity\ngrün;0,5\nbad;-1\n",
        'word   , polarity\n"grün" ,      0.5\nbad    ,       -1\n',
        "word,polarity\ngrün,0.5\nbad,-1\nTotal,-0.5\n",
        "Wort;Wert\nGrün;0,5\nBad;-1\n;\nSumme;-0,5\nMittelwert;-0,25\n",
        "word,polarity\ngrün,0.5\nbad,-1\nTOTAL:,\n",
        "<all><entry word='grün' polarity='0.5'/><entry word='bad' polarity='-1'/></all>",
        '{"word": "grün", "polarity": 0.5}\n{"word": "bad", "polarity": -1}\n',
    ],
)
def test_a_table_as_people_save_it(shared, tmp_path, content):
    entries = imported(shared, tmp_path, content)
    assert {lemma: value for (lemma, pos), value in entries.items() if pos == "ADJ"} == {
        "grün": 0.5,
        "bad": -1,
    }
    assert stored(shared, "mine", "de") == entries


def test_a_tables_word_classes_language_and_scale(shared, tmp_path):
    table = "word,pos,valence\nfine,JJ,9\nfine,noun,3\n"
    assert imported(shared, tmp_path, table, scale="1..9", language="en") == {
        ("fine", "ADJ"): 1,
        ("fine", "NOUN"): -0.5,
    }
    assert not stored(shared, "mine", "de")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,polarity\nfine,9\npoor,2\n", "--scale"),
        ("word,polarity\nfine,0.5\npoor,-0.5\ngreat,75\n", "--scale"),
        ("word,polarity\nfine,0.5\npoor,nan\n", '"poor" and "nan"'),
        ("word,polarity\nfine,0.5\npoor,\n", '"poor"'),
        ("word,polarity\n", "no entries"),
        ("word,score,weight\nfine,1,1\n", "could both be the polarity"),
        ("word,pos,polarity\nfine,colour,1\n", "word class"),
        ("word,language,polarity\nfine,fr,1\n", "Use en or de"),
        ("abandon\tfear\t1\nabandon\tjoy\t0\n", "no clear columns"),
        ('word,polarity\nodd,0\n"fine,1\npoor",-1\n', "needs a word"),
        ("fine\tn/a\npoor\t-1\n", "no clear columns"),
        ("pos,polarity\nADJ,1\nNOUN,-1\n", "no clear columns"),
        ("kaputt\t-0.5\n" + NEGATIVE, "not in the sentiws format"),
        ("fine\ngreat\n", "no clear columns"),
        ("x" * 300 + ",1\nfine,1\n", "no word"),
        (NEGATIVE + "kaputt\n", '"kaputt" is not in the sentiws format'),
        ("gut|ADJX\tviel\t\n", "needs a number"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(shared, tmp_path, content, message):
    before = imported(shared, tmp_path, "word,polarity\nkept,1\n")
    with pytest.raises(SentidbError, match=message):
        imported(shared, tmp_path, content)
    assert stored(shared, "mine") == before


def test_too_many_rows_are_refused(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 2)
    with pytest.raises(SentidbError, match="more than 2 rows"):
        imported(shared, tmp_path, "word,polarity\nfine,1\npoor,-1\n")


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """A local server in the place of SentiWS's publisher."""
    content = sentiws_zip()
    (tmp_path / "ws.zip").write_bytes(content)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/ws.zip"
        local = fetching.PUBLISHED["sentiws"]._replace(url=url, sha256=hashlib.sha256(content).hexdigest())
        monkeypatch.setitem(fetching.PUBLISHED, "sentiws", local)
        yield url
        server.shutdown()


def test_a_publishers_name_fetches_the_file_and_shows_its_licence(warehouse, publisher):
    result = CliRunner().invoke(app, ["lexicon", "import", "sentiws"], env={"SENTIDB_URL": warehouse.database.url})
    close_warehouses()
    assert "CC BY-NC-SA 3.0: no commercial use" in result.stdout
    assert stored(warehouse, "sentiws", "de")["schön", "ADJ"] == 0.25


def test_a_changed_download_is_refused(shared, publisher, tmp_path):
    (tmp_path / "ws.zip").write_bytes(sentiws_zip() + b"!")
    with pytest.raises(SentidbError, match="checksum"):
        shared.lexicon.import_("sentiws", "changed")
    assert not stored(shared, "changed", "de")


def test_an_address_is_fetched_and_recorded_without_its_query(shared, publisher, monkeypatch):
    assert shared.lexicon.import_(publisher + "?key=secret", "fetched")["source"] == publisher
    with pytest.raises(SentidbError, match=r"404.*Download it yourself"):
        shared.lexicon.import_(publisher + ".missing")
    monkeypatch.setattr(fetching, "MAX_BYTES", 10)
    with pytest.raises(SentidbError, match="larger than"):
        shared.lexicon.import_(publisher)


def test_reviews_are_no_lexicon(shared, tmp_path):
    with pytest.raises(SentidbError, match="sentidb ingest"):
        imported(shared, tmp_path, "review,sentiment\nWe liked it very much.,positive\nIt was not for us.,negative\n")
