"""The manual leaves nothing public out, and leads nowhere that does not exist."""

import re

import typer

import sentidb
from sentidb.cli.main import app
from tests.conftest import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def page(name):
    return PAGES[ROOT / "docs" / name]


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def test_every_command_is_listed_with_a_python_call_that_exists():
    rows = dict(re.findall(r"^\| `([a-z][a-z -]*?)(?: [A-Z[][^`]*)?` \|([^|]*)\|", page("commands.md"), re.MULTILINE))
    rows = {name.strip(): calls for name, calls in rows.items()}
    known = dict(commands(typer.main.get_command(app)))
    assert rows.keys() == known.keys()
    for name, text in rows.items():
        if name in ("serve", "explore"):
            continue
        assert any("--json" in parameter.opts for parameter in known[name].params)
        verb = sentidb.connect()
        for part in re.split(r"[. ]", [name, *re.findall(r"\(`([\w.]+)`\)", text)][-1]):
            verb = getattr(verb, part.replace("-", "_"))
        assert callable(verb)


def test_every_public_view_and_function_is_listed(warehouse):
    names = warehouse.sql(
        "select viewname as name from pg_views where schemaname = 'sentidb'"
        " union select proname from pg_proc where pronamespace = 'sentidb'::regnamespace"
    )
    public = {row["name"] for row in names}
    assert public <= set(re.findall(r"`(\w+)", page("sql.md")))
    assert public >= set(re.findall(r"^\| `(\w+)", page("sql.md"), re.MULTILINE))


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (path.parent / target).exists(), (path.name, target)
        assert path.name == "README.md" or f"(docs/{path.name})" in PAGES[ROOT / "README.md"]


def test_the_readmes_python_example_runs(warehouse, monkeypatch):
    monkeypatch.setenv("SENTIDB_URL", warehouse.database.url)
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGES[ROOT / "README.md"], re.DOTALL)[1], names)
    assert list(names["frame"].query("polarity < 0").aspect) == ["bed"]
