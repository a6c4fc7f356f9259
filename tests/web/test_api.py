import csv
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote, urlencode

import orjson
import pytest

from sentidb import DatabaseError
from sentidb.rows import to_json
from sentidb.web.app import for_serving
from tests.questions import stays
from tests.web.marked_up import FORMULA, ODD_CORPUS

STAYS = "/api/corpora/stays/"
QUESTIONS = [
    "summary?item=Park&where=trip=family",
    "items",
    "loads",
    "words?measure=pmi&pos=ADJ",
    "word-map?language=de",
    "word?word=Rooms",
    "pairs?word=high&since=2024-02",
    "trend?by=quarter",
    "trend?word=terrace",
    "quotes?word=breakfast&opinion=criticism",
    "aspects?period=2024-Q2",
    "compare-summary?item=Harbour",
    "compare-words?item=Harbour&against_item=Park",
    "compare-aspects?item=Harbour&period=2024-Q2&against=previous",
    "flips",
    "phrases?min_words=3",
    "lexicon?lemma=dirty",
    "lexicon-versions",
    "lexicon-diff",
]
SEARCHES = ["search?query=room&given=dirty", "collocates?query=room"]


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_answer_comes_with_the_sql_that_gives_it(client, served, question):
    table = client.get(STAYS + question).raise_for_status().json()
    assert table["rows"]
    assert table["rows"] == orjson.loads(to_json(served.sql(table["sql"])[:100]))


def test_search_and_classification(client):
    found = client.get(STAYS + "search", params={"query": "rude", "limit": 2}).json()
    assert (found["sentences"], found["positive"], found["next_offset"]) == (36, 0, 2)
    assert [hit["text"] for hit in found["rows"]] == ["The staff were rude."] * 2
    texts = ["The staff were rude.", "Das Personal war freundlich und wir hatten ein sauberes Zimmer."]
    rows = client.post(STAYS + "classify", json={"texts": texts}).json()
    assert [row["label"] for row in rows] == ["negative", "positive"]


@pytest.mark.parametrize("question", ["aspects", "quotes?word=terrace", "search?query=terrace", "lexicon"])
def test_pages_add_up_to_the_whole(client, question):
    def page(**paging):
        return client.get(f"{STAYS}{question}{'&' if '?' in question else '?'}{urlencode(paging)}").json()

    rows, offset = [], 0
    while offset is not None:
        table = page(limit=7, offset=offset)
        rows, offset = rows + table["rows"], table["next_offset"]
    assert len(rows) > 7
    assert rows == page(limit=1000)["rows"]


def test_a_sample_is_stated(client):
    table = client.get(STAYS + "aspects?since=2024-03&sample=40").json()
    assert table["samples"] == [{"reviews": 120, "counted": 40}]
    assert client.get(STAYS + "aspects?since=2024-03").json()["samples"] == []


def test_csv_keeps_a_formula_as_text(client):
    response = client.get(f"/api/corpora/{quote(ODD_CORPUS, safe='')}/quotes?word=dirty&format=csv")
    rows = list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
    assert [row["text"] for row in rows] == ["'" + FORMULA] * 2


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/api/corpora/nothing/words", 404, "no corpus"),
        ("/api/corpora/nothing/loads", 404, "no corpus"),
        (STAYS + "word?word=submarine", 404, "submarine"),
        (STAYS + "word?word=a%00b", 400, "NUL"),
        (STAYS + "words?since=soon", 400, "since must be a date"),
        (STAYS + "words?limit=10001", 422, "limit"),
        (STAYS + "words?sample=0", 422, "sample"),
        (STAYS + "words?hotel=Park", 422, "hotel"),
        (STAYS + "search?query=(room", 400, "("),
        (STAYS + "lexicon?version=99999999999999999999", 404, "version"),
        (STAYS + "compare-words", 400, "which reviews"),
    ],
)
def test_bad_requests_are_explained(client, path, status, message):
    response = client.get(path)
    assert response.status_code == status
    assert message in response.json()["error"]


def test_openapi_lists_the_routes_and_only_classification_is_posted(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {path.rsplit("/", 1)[1] for path in paths} >= {each.split("?")[0] for each in QUESTIONS + SEARCHES}
    assert [path for path, methods in paths.items() if list(methods) != ["get"]] == ["/api/corpora/{corpus}/classify"]


def test_the_servers_connections_cannot_write(served):
    with for_serving(served, 30) as serving, pytest.raises(DatabaseError, match="read-only"):
        serving.set_topic("stays", "food", ["breakfast"])


def test_a_slow_query_is_stopped(serve, served):
    with serve("--time-limit", 1) as client, served.database.snapshot() as connection:
        connection.execute("lock table sentidb_store.topic_nouns")
        response = client.get(STAYS + "topics")
    assert response.status_code == 504
    assert "--time-limit" in response.json()["error"]


def test_32_clients_are_answered_during_a_load_and_a_recomputation(client, served):
    reviews = list(stays.english())
    served.ingest(reviews[:48], corpus="zz growing", language="en")
    served.lexicon.recompute("zz growing", min_df=3)
    questions = ["words", "aspects?item=Harbour", "search?query=room", "lexicon-diff", "trend?word=room"]

    def write():
        for start in (48, 96):
            served.ingest(reviews[start : start + 48], corpus="zz growing", language="en")
            served.lexicon.recompute("zz growing")

    def read(number):
        statuses = set()
        while not statuses or not writing.done():
            statuses.add(client.get("/api/corpora/zz growing/" + questions[number % 5]).status_code)
        return statuses

    with ThreadPoolExecutor(33) as pool:
        writing = pool.submit(write)
        assert set().union(*pool.map(read, range(32))) == {200}
        writing.result()
    assert client.get("/api/corpora/zz growing/summary").json()["rows"][0]["reviews"] == 144


def test_a_second_slice_is_never_ignored(client):
    answer = client.get("/api/corpora/stays/compare-words?period=2024-Q2&against=previous&against_item=Park")
    assert (answer.status_code, "either" in answer.json()["error"]) == (400, True)
