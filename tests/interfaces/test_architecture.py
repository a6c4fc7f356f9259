"""Imports run one way, as the table in the manual says."""

import ast
import re

import pytest

from tests.conftest import ROOT

ROWS = re.findall(r"^\| `(\w+)` \|[^|]*\|(.*)\|$", (ROOT / "docs" / "architecture.md").read_text(), re.MULTILINE)
ALLOWED = {package: set(re.findall(r"\w+", imports)) for package, imports in ROWS}


def imported(package):
    for path in (ROOT / "sentidb" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_package_is_in_the_table_below_what_it_imports():
    assert ALLOWED.keys() == {path.parent.name for path in (ROOT / "sentidb").glob("*/__init__.py")}
    for place, imports in enumerate(ALLOWED.values()):
        assert imports <= set(list(ALLOWED)[:place])


@pytest.mark.parametrize("package", ALLOWED)
def test_a_package_imports_only_what_it_may(package):
    names = set(imported(package))
    packages = {name.split(".")[1] for name in names if name.startswith("sentidb.")} & ALLOWED.keys()
    assert packages - {package, "languages"} == ALLOWED[package]
    libraries = {name.partition(".")[0] for name in names}
    assert ("whoosh" in libraries) == (package == "index")
    assert ("spacy" in libraries) == (package in ("text", "standalone"))
