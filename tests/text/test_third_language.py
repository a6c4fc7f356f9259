"""A language is one folder."""

import os
import shutil
import subprocess
import sys

from sentidb.languages import model_path
from tests.conftest import ROOT

TOY = """
from pathlib import Path

from sentidb.languages.en import LANGUAGE as ENGLISH
from sentidb.languages.language import Language, word_lists

LANGUAGE = Language(
    name="Toy",
    folder=Path(__file__).parent,
    model=ENGLISH.model,
    pos_of_tag=ENGLISH.pos_of_tag,
    negator="nae",
    lemmas={"beds": "cot"},
    **word_lists(Path(__file__).parent),
)
"""
SCRIPT = """
import sentidb

warehouse = sentidb.connect()
warehouse.ingest([{"text": "We had nae clean beds.", "rating": 1}], corpus="toy", language="xx", scale="1-5")
print(*warehouse.sql("select lemma, negated, noun from tokens where form = 'clean'")[0].values())
print(warehouse.search("toy", "beds", language="xx")["sentences"], warehouse.check("toy")["problems"])
print(*warehouse.sql("select list, word from sentidb_store.language_words where language = 'xx'")[0].values())
"""


def test_a_third_language_needs_only_its_folder(tmp_path, empty_url):
    for name in ("sentidb", "migrations"):
        shutil.copytree(ROOT / name, tmp_path / name)
    folder = tmp_path / "sentidb" / "languages" / "xx"
    folder.mkdir()
    (folder / "__init__.py").write_text(TOY)
    (folder / "words.toml").write_text('negators = "nae"')
    (folder / "telltales.txt").write_text("nae")
    environment = {
        "PYTHONPATH": str(tmp_path),
        "SENTIDB_URL": empty_url,
        "SENTIDB_HOME": str(tmp_path / "home"),
        "SENTIDB_MODEL_XX": str(model_path("en")),
    }
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == ["clean True cot", "1 []", "negators nae"], run.stderr
