"""Results in a notebook: tables, frames with real dates, and charts."""

from datetime import UTC, date, datetime

import nbformat
import pandas
from nbclient import NotebookClient

from sentidb.rows import Rows
from tests.conftest import ROOT


def test_the_example_notebook_runs_and_shows_tables_and_charts(warehouse, monkeypatch):
    monkeypatch.setenv("SENTIDB_URL", warehouse.database.url)
    monkeypatch.setenv("SENTIDB_HOME", str(warehouse.home))
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(ROOT)}}).execute()
    *cells, _ = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        shown = cell.outputs[-1].data
        assert "<svg" in shown["image/svg+xml"] if ".plot()" in cell.source else "<td>" in shown["text/html"]


def test_every_kind_of_result_is_a_table_and_a_frame(warehouse):
    review = {"text": "The bed was hard & <3 cold.", "rating": 1, "date": "2024-03-01"}
    loaded = warehouse.ingest([review, {"text": "A good bed.", "rating": 5}], corpus="inn", language="en")
    found = warehouse.search("inn", "bed")
    for result in (loaded, found, warehouse.word("inn", "bed"), warehouse.status(), warehouse.lexicon.recompute("inn")):
        assert "<td>" in result._repr_html_()
        assert len(result.to_pandas())
    assert "hard &amp; &lt;3 cold" in found._repr_html_()
    assert list(found.to_pandas().date.dropna()) == [pandas.Timestamp("2024-03-01")]


def test_dates_and_times_keep_their_kind_in_a_frame():
    moment = datetime(2024, 3, 1, 12, tzinfo=UTC)
    frame = Rows([{"day": None, "at": moment}, {"day": date(9999, 1, 1), "at": None}]).to_pandas()
    assert list(map(str, frame.dtypes)) == ["datetime64[us]", "datetime64[us, UTC]"]
    assert (frame.day[1].year, frame["at"][0]) == (9999, moment)
