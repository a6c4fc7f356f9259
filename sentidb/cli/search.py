"""Searching the index of sentences."""

from typing import Annotated, Any

import typer

from sentidb.cli.common import CorpusArgument, CsvOption, JsonOption, LanguageOption, warehouse
from sentidb.cli.output import cell, console, print_json, print_table, safe, say, show
from sentidb.cli.progress import progress_bar
from sentidb.rows import Row

app = typer.Typer()

QueryArgument = Annotated[
    str,
    typer.Argument(
        metavar="QUERY",
        help="""Such as: dirty, '"front desk" NOT rude', 'small NEAR bathroom', pair:small/room, clean*.""",
    ),
]

_COUNTS = ("sentences", "positive", "negative", "neutral", "unrated")
_SCORES = ("pmi_positive", "pmi_negative", "delta_tfidf", "cmi_positive", "cmi_negative")
_LABEL_STYLES = {"positive": "green", "negative": "red"}


@app.command()
def search(
    corpus: CorpusArgument,
    query: QueryArgument,
    given: Annotated[str | None, typer.Option(metavar="QUERY", help="A condition, which adds CMI.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", help="How many hits to show.")] = 10,
    sample: Annotated[bool, typer.Option("--sample", help="Show random hits, not the best.")] = False,
    seed: Annotated[int, typer.Option(help="Another number draws another sample.")] = 0,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count and score the sentences that match a word, phrase or condition, and show some."""
    with progress_bar() as progress:
        result = warehouse().search(
            corpus,
            query,
            given,
            limit,
            sample,
            seed=seed,
            language=language,
            progress=progress,
        )
    if as_json:
        print_json(result)
        return
    if not result["sentences"]:
        say("No sentence matches.")
    for part in result["languages"]:
        _show_statistics(part, query, given, named=len(result["languages"]) > 1)
    for hit in result["hits"]:
        _show_hit(hit)


@app.command()
def collocates(
    corpus: CorpusArgument,
    query: QueryArgument,
    limit: Annotated[int, typer.Option("--limit", "-n", help="How many words for each label.")] = 15,
    pos: Annotated[str | None, typer.Option(help="Only ADJ, ADV, NOUN or VERB.")] = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """List the words that go most with a query, in positive and in negative sentences."""
    with progress_bar() as progress:
        rows = warehouse().collocates(corpus, query, limit, pos=pos, language=language, progress=progress)
    show(rows, as_json, as_csv)


@app.command()
def concordance(
    corpus: CorpusArgument,
    lemma: Annotated[str, typer.Argument(metavar="LEMMA", help="A dictionary form.")],
    noun: Annotated[
        str | None,
        typer.Argument(metavar="[NOUN]", help="With a noun, LEMMA is the adjective paired with it."),
    ] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", help="How many sentences to show.")] = 20,
    pos: Annotated[str | None, typer.Option(help="Only this word class, such as ADJ.")] = None,
    label: Annotated[str | None, typer.Option(help="Only positive, negative or neutral sentences.")] = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """List the sentences with a lemma or an adjective-noun pair, from SQL alone."""
    rows = warehouse().concordance(corpus, lemma, noun, limit, pos=pos, label=label, language=language)
    if as_json or as_csv:
        show(rows, as_json, as_csv)
    elif rows:
        print_table(("review_id", "label", "text"), rows)
    else:
        say("No sentence has this lemma. `sentidb search` also takes inflected forms.")


@app.command()
def reindex(
    corpus: Annotated[str | None, typer.Argument(metavar="[CORPUS]", help="By default, every corpus.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Build the search index afresh from PostgreSQL."""
    with progress_bar() as progress:
        rows = warehouse().reindex(corpus, progress=progress)
    show(rows, as_json)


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
