"""Showing what a search found, and building its index."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from sentidb.cli.common import JsonOption, warehouse
from sentidb.cli.output import cell, console, print_table, safe, say, show
from sentidb.cli.progress import progress_bar
from sentidb.rows import Row, Rows

app = typer.Typer()

_COUNTS = ("sentences", "positive", "negative", "neutral", "unrated")
_SCORES = ("pmi_positive", "pmi_negative", "delta_tfidf", "cmi_positive", "cmi_negative")
_LABEL_STYLES = {"positive": "green", "negative": "red"}


@app.command()
def reindex(
    corpus: Annotated[str | None, typer.Argument(metavar="[CORPUS]", help="By default, every corpus.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Build the search index afresh from PostgreSQL."""
    with progress_bar() as progress:
        rows = warehouse().reindex(corpus, progress=progress)
    show(rows, as_json)


def show_search(hits: Rows, asked: Mapping[str, Any]) -> None:
    if not hits.facts["sentences"]:
        say("No sentence matches.")
    for part in hits.facts["languages"]:
        _show_statistics(part, asked["query"], asked["given"], named=len(hits.facts["languages"]) > 1)
    for hit in hits:
        _show_hit(hit)


def _show_statistics(result: dict[str, Any], query: str, given: str | None, named: bool) -> None:
    counts = [result | {"query": query}]
    if given:
        counts += [result["given"] | {"query": f"given: {given}"}, result["both"] | {"query": "both"}]
    print_table(("query", *_COUNTS), counts, f"Language: {result['language']}" if named else None)
    say()
    if result["pmi_positive"] is None:
        say("There are no scores, since they need both positive and negative text.")
    else:
        print_table([name for name in _SCORES if name in result], [result])
    say()


def _show_hit(hit: Row) -> None:
    """Where there is no colour, as in a pipe, brackets mark the match."""
    from rich.text import Text

    terminal = console()
    opening, closing = ("", "") if terminal.color_system else ("[", "]")
    label, text, done = hit["label"] or "unrated", safe(hit["text"]), 0
    line = Text().append(f"{label:8}  ", _LABEL_STYLES.get(label))
    for start, end in hit["highlights"]:
        line.append(text[done:start]).append(opening + text[start:end] + closing, "bold underline")
        done = end
    source = (f"review {hit['review_id']}", cell(hit["item"]), cell(hit["date"]))
    line.append(text[done:]).append(f"  ({', '.join(filter(None, source))})", "dim")
    terminal.print(line, soft_wrap=True)
