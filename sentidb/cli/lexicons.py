"""`sentidb lexicon`."""

import sys
from collections import Counter
from functools import partial
from typing import Annotated

import typer

from sentidb.cli.common import CorpusArgument, CsvOption, JsonOption, LanguageOption, require_one_format, warehouse
from sentidb.cli.output import notice, print_json, print_table, report, safe, say, show, show_record
from sentidb.errors import SentidbError
from sentidb.rows import Row, Rows

lexicon = typer.Typer(no_args_is_help=True, help="Import, adapt, compare and export polarity lexicons.")
app = typer.Typer()
app.add_typer(lexicon, name="lexicon")

PosOption = Annotated[str | None, typer.Option(help="Only this word class: ADJ, ADV, NOUN or VERB.")]
VersionOption = Annotated[int | None, typer.Option(help="This version, and not the one in use.")]

_BASE_COLUMNS = ["name", "format", "languages", "entries", "imported_at", "licence"]
_ENTRY_COLUMNS = ["lemma", "pos", "polarity", "base_polarity", "origin", "tf_positive", "tf_negative"]
_VERSION_COLUMNS = [
    "corpus",
    "version",
    "state",
    "created_at",
    "cause",
    "bases",
    "shifted",
    "learned",
    "overrides",
]
_CHANGE_COLUMNS = ["lemma", "pos", "old_polarity", "new_polarity", "origin", "tf_positive", "tf_negative"]


@lexicon.command("import")
def import_(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="Files, folders, archives or URLs; or sentiwordnet or sentiws, to fetch them.",
        ),
    ],
    name: Annotated[str | None, typer.Option(help="The name to give to --base.")] = None,
    language: Annotated[str | None, typer.Option(help="en or de, where the format does not say.")] = None,
    scale: Annotated[str | None, typer.Option(help="A table's lowest and highest value, such as 1..9.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Import a base lexicon: SentiWordNet, SentiWS, VADER's, or a table of word and polarity."""
    imported = warehouse().lexicon.import_(sources, name, language=language, scale=scale)
    show_record(imported if as_json else {key: value for key, value in imported.items() if value}, as_json)


@lexicon.command()
def bases(as_json: JsonOption = False) -> None:
    """List the imported base lexicons."""
    rows = warehouse().lexicon.bases()
    report(rows, as_json, partial(print_table, _BASE_COLUMNS))


@lexicon.command()
def recompute(
    corpus: CorpusArgument,
    base: Annotated[list[str] | None, typer.Option(help="The lexicon to adapt; one for each language.")] = None,
    no_base: Annotated[bool, typer.Option("--no-base", help="Learn from the corpus alone.")] = False,
    selection: Annotated[float | None, typer.Option(help="Share of the base's words to shift; at first 0.2.")] = None,
    shift: Annotated[float | None, typer.Option(help="How far they are shifted; at first 0.4.")] = None,
    min_df: Annotated[int | None, typer.Option(help="Documents that a word must be in; 0 goes by size.")] = None,
    learn: Annotated[bool | None, typer.Option(help="Learn polarities too, or only shift the base.")] = None,
    keep: Annotated[int | None, typer.Option(help="How many versions pruning spares; at first 20.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Learn a corpus's lexicon from its counts, as a new version. The options are remembered."""
    if base and no_base:
        raise SentidbError("Give --base or --no-base, not both.")
    made = warehouse().lexicon.recompute(
        corpus,
        [] if no_base else base or None,
        selection=selection,
        shift=shift,
        min_df=min_df,
        learn=learn,
        keep=keep,
    )
    for note in made["notes"]:
        notice(note)
    if not made["in_use"]:
        notice("An older version is pinned and stays in use. `sentidb lexicon use CORPUS latest` ends that.")
    if as_json:
        print_json(made)
    elif made["changed"]:
        say(_summary(made))
    else:
        say(f"Nothing has changed since version {made['version']}.")


def _summary(made: Row) -> str:
    shifted = f"{made['shifted']:,} words of {' and '.join(made['bases'])} shifted, " if made["bases"] else ""
    return (
        f'Made version {made["version"]} of the lexicon of "{made["corpus"]}" from '
        f"{made['documents_positive']:,} positive and {made['documents_negative']:,} negative documents.\n"
        f"{shifted}{made['learned']:,} words learned, {made['seeds']:,} seed words, "
        f"{made['ambiguous_adjectives']:,} adjectives whose sign depends on the noun."
    )


@lexicon.command("list")
def list_(corpus: Annotated[str | None, typer.Argument()] = None, as_json: JsonOption = False) -> None:
    """List the versions of a corpus's lexicon, or of all corpora."""
    lexicons = warehouse().lexicon
    rows = lexicons.list(corpus)
    if as_json:
        print_json(rows)
        return
    print_table(_VERSION_COLUMNS, [row | {"state": _state(row)} for row in rows])
    if corpus is None and (imported := lexicons.bases()):
        print_table(_BASE_COLUMNS, imported, "\nBase lexicons")


def _state(version: Row) -> str:
    return "pinned" if version["pinned"] else "in use" if version["in_use"] else ""


@lexicon.command("show")
def show_(
    corpus: CorpusArgument,
    lemma: Annotated[str | None, typer.Argument(help="Only this word.")] = None,
    top: Annotated[int, typer.Option("--top", "-n", help="How many of each sign.")] = 20,
    pos: PosOption = None,
    language: LanguageOption = None,
    origin: Annotated[str | None, typer.Option(help="Only base, shifted, learned or override.")] = None,
    seeds: Annotated[bool, typer.Option("--seeds", help="The seed words.")] = False,
    pairs: Annotated[bool, typer.Option("--pairs", help="The adjectives whose sign depends on the noun.")] = False,
    version: VersionOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Show the entries with the most evidence, a word's entries, the seed words or the pairs."""
    require_one_format(as_json, as_csv)
    lexicons = warehouse().lexicon
    if pairs:
        if pos or origin or seeds or version:
            raise SentidbError("--pairs goes with none of --pos, --origin, --seeds and --version.")
        show(lexicons.pairs(corpus, adjective=lemma, language=language), as_json, as_csv)
        return
    limit = None if lemma or seeds else top
    rows = lexicons.show(
        corpus,
        version=version,
        lemma=lemma,
        pos=pos,
        language=language,
        origin=origin,
        seeds=seeds,
        top=limit,
    )
    if as_json or as_csv:
        show(rows, as_json, as_csv)
    else:
        print_table(_with_language([*_ENTRY_COLUMNS, "seed"] if seeds else _ENTRY_COLUMNS, rows), rows)
    if lemma and not rows:
        notice(f'No entry has the lemma "{lemma}". `sentidb word` shows any word of the corpus.')


def _with_language(columns: list[str], rows: Rows) -> list[str]:
    return ["language", *columns] if len({row["language"] for row in rows}) > 1 else columns


@lexicon.command()
def diff(
    corpus: CorpusArgument,
    old: Annotated[int | None, typer.Argument(help="By default the version before NEW, or the base.")] = None,
    new: Annotated[int | None, typer.Argument(help="By default the newest.")] = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="Rows of each kind. JSON and CSV have all.")] = 15,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Show what flipped, entered, left and moved between two versions, with the evidence."""
    require_one_format(as_json, as_csv)
    rows = warehouse().lexicon.diff(corpus, old, new)
    if as_json or as_csv:
        show(rows, as_json, as_csv)
        return
    if not rows:
        say("No word flipped, entered, left or moved.")
        return
    start = f"version {rows[0]['from_version']}" if rows[0]["from_version"] else "the base"
    say(f"From {start} to version {rows[0]['to_version']}")
    columns = _with_language(_CHANGE_COLUMNS, rows)
    for change, count in Counter(row["change"] for row in rows).items():
        print_table(columns, [row for row in rows if row["change"] == change][:top], f"\n{count:,} {change}")


@lexicon.command()
def use(
    corpus: CorpusArgument,
    version: Annotated[str, typer.Argument(help='A number, or "latest" to follow new versions again.')],
    as_json: JsonOption = False,
) -> None:
    """Roll back to a version and pin it, so that it stays in use."""
    chosen = warehouse().lexicon.use(corpus, version)
    report(chosen, as_json, f"Version {chosen['version']} is {_state(chosen)}.")


# A negative polarity looks like an option.
@lexicon.command(context_settings={"ignore_unknown_options": True})
def override(
    corpus: CorpusArgument,
    lemma: Annotated[str | None, typer.Argument(help="Without it, list the overrides.")] = None,
    polarity: Annotated[float | None, typer.Argument(help="From -1 to 1.")] = None,
    pos: PosOption = None,
    language: LanguageOption = None,
    note: Annotated[str | None, typer.Option(help="The reason.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the override back.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Set a word's polarity. It survives every recomputation."""
    if lemma is None and not remove:
        show(warehouse().lexicon.overrides(corpus), as_json)
        return
    if lemma is None or remove == (polarity is not None):
        raise SentidbError("Give a lemma, and either its polarity or --remove.")
    done = warehouse().lexicon.override(corpus, lemma, polarity, pos=pos, language=language, note=note)
    if not (remove or done["in_corpus"]):
        notice(f'No review has the lemma "{done["lemma"]}" yet. Is it the dictionary form?')
    what = "no longer overridden" if remove else f"{polarity:g}"
    since = f"version {done['version']}" if done["version"] else "now"
    report(done, as_json, f'"{done["lemma"]}" ({", ".join(done["pos"])}) is {what} from {since} on.')


@lexicon.command()
def export(
    corpus: CorpusArgument,
    path: Annotated[str | None, typer.Argument(help="The file to write; by default standard output.")] = None,
    format: Annotated[str | None, typer.Option(help="csv, json, vader or sentiws.")] = None,
    version: VersionOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Export a lexicon as CSV, as JSON, or for the readers of VADER or SentiWS."""
    path = None if path == "-" else path
    if as_json and not path:
        if format not in (None, "json"):
            raise SentidbError(f"With --json, give a file to write the {format} export to.")
        format = "json"
    text = warehouse().lexicon.export(corpus, path, format=format, version=version, language=language)
    if not path:
        sys.stdout.write(safe(text) if sys.stdout.isatty() else text)
    elif as_json:
        print_json({"corpus": corpus, "path": path})
    else:
        say(f"Wrote {path}.")
