import re
import shlex
import shutil

from sentidb import demo
from tests.conftest import ROOT


def test_the_tutorials_commands_give_what_it_says(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exports").mkdir()
    shutil.copy(demo.REVIEWS, "exports")
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    lines = [shlex.split(line) for line in re.findall(r"^sentidb (.*)$", tutorial, re.MULTILINE)]
    shown = {line[0]: cli(*line).stdout.splitlines() for line in lines}
    aspect, _, stars_lost, *_ = shown["drivers"][2].split()
    assert (aspect, round(float(stars_lost), 1)) == ("staff", 0.1)
    for command in ("emerging", "sql"):
        assert [row.split()[:4] for row in shown[command][2:]] == [["wifi", "Linden", "Court", "2026-12-01"]]
    assert all("wifi" in (tmp_path / page).read_text(encoding="utf-8") for page in ("linden.html", "hotels.html"))
