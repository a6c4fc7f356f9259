"""Loading and removing reviews."""

from collections import Counter
from datetime import datetime
from shlex import quote
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sentidb.cli.common import CorpusArgument, JsonOption, ready_warehouse, warehouse
from sentidb.cli.output import cell, print_table, report, say
from sentidb.cli.progress import progress_bar
from sentidb.rows import Row

if TYPE_CHECKING:
    from sentidb.api.reviews import DumpFlags

app = typer.Typer()

MAX_FILES_SHOWN = 5
PREVIEW_CHARACTERS = 200


def _column(holds: str) -> Any:
    return typer.Option(metavar="COL", help=holds, rich_help_panel='Columns (found if not given; "none" for none)')


@app.command()
def ingest(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")],
    corpus: Annotated[str, typer.Option(metavar="NAME", help="The corpus to load into. A new name makes one.")],
    language: Annotated[str | None, typer.Option(help="en or de. Detected for each review if not given.")] = None,
    text: Annotated[str | None, _column("The review's body.")] = None,
    title: Annotated[str | None, _column("Its title.")] = None,
    rating: Annotated[str | None, _column("Its rating.")] = None,
    label: Annotated[str | None, _column("Its label, such as positive or negative.")] = None,
    item: Annotated[str | None, _column("What was reviewed.")] = None,
    author: Annotated[str | None, _column("Who wrote it.")] = None,
    date: Annotated[str | None, _column("When it was written.")] = None,
    id: Annotated[str | None, _column("Decides alone which reviews are the same.")] = None,
    liked: Annotated[str | None, _column("What the writer liked.")] = None,
    disliked: Annotated[str | None, _column("What the writer disliked.")] = None,
    group: Annotated[str | None, _column("Groups rows that are sentences into reviews.")] = None,
    scale: Annotated[str | None, typer.Option(help="Such as 1-10, or 1-5,2024-03-01=1-10 if it changed.")] = None,
    date_order: Annotated[str | None, typer.Option(help="dmy or mdy, for dates such as 01/02/2024.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    allow_erased: Annotated[bool, typer.Option("--allow-erased", help="Load erased authors again.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how the files would be read.")] = False,
    index: Annotated[bool, typer.Option(help="Update the search index now, or leave it to the next search.")] = True,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Analyse on this Dask cluster.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Load review dumps. Loading a file again adds nothing, and completes a load that was cut short."""
    reading: DumpFlags = {
        "language": language, "text": text, "title": title, "rating": rating, "label": label, "item": item,
        "author": author, "date": date, "id": id, "liked": liked, "disliked": disliked, "group": group,
        "scale": scale, "date_order": date_order, "sheet": sheet,
    }  # fmt: skip
    if dry_run:
        previews = warehouse().preview(paths, corpus, **reading)
        report(previews, as_json, _show_previews)
        return
    opened = ready_warehouse()
    with progress_bar() as progress:
        summary = opened.ingest(
            paths, corpus, index=index, scheduler=scheduler, allow_erased=allow_erased, progress=progress, **reading
        )
    report(summary, as_json, _show_summary)


@app.command()
def delete(
    corpus: CorpusArgument,
    review: Annotated[list[int] | None, typer.Option(help="A review_id. May be repeated.")] = None,
    external_id: Annotated[list[str] | None, typer.Option(help="An id from the file. May be repeated.")] = None,
    item: Annotated[str | None, typer.Option(help="The reviews of this item.")] = None,
    author: Annotated[str | None, typer.Option(help="The reviews by this author.")] = None,
    before: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Those posted before this day.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="The corpus, with its lexicons and models.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Delete the reviews that meet all conditions given, or a whole corpus."""
    opened = ready_warehouse()
    with progress_bar() as progress:
        result = opened.delete(
            corpus, review_ids=review or None, external_ids=external_id or None, item=item, author=author,
            before=before, everything=everything, progress=progress,
        )  # fmt: skip
    message = f"Deleted {result['deleted']:,} review{'s' * (result['deleted'] != 1)}"
    message += f' and the corpus "{corpus}".' if everything else "."
    if author and not result["deleted"]:
        message += " If the name is in a column that was not taken for authors, load the files with --author COL first."
    if learned := _learned(result):
        message += f"\nThese learned from deleted reviews: {learned}. To replace them: sentidb relearn {quote(corpus)}"
    report(result, as_json, message)


@app.command()
def relearn(corpus: CorpusArgument, as_json: JsonOption = False) -> None:
    """Replace the lexicon versions and models that learned from deleted reviews."""
    opened = ready_warehouse()
    with progress_bar() as progress:
        result = opened.relearn(corpus, progress=progress)
    learned = _learned(result)
    report(result, as_json, f"Replaced {learned}." if learned else "Nothing that is kept learned from deleted reviews.")


def _learned(result: Row) -> str:
    versions = [f"lexicon version {version}" for version in result["lexicon_versions"]]
    return ", ".join([*versions, *(f"model {name}" for name in result["models"])])


def _show_reading(file: Row) -> None:
    reading = file["reading"]
    facts = [
        f"{name.replace('_', ' ')} {cell(reading[name])}"
        for name in ("scale", "date_order", "language")
        if reading.get(name)
    ]
    say(f"{cell(file['file'])}: {', '.join([reading['format'], *facts])}")
    say("  " + ", ".join(f"{role} = {cell(column)}" for role, column in reading["columns"].items() if column))
    if not {"rating", "label", "liked", "disliked"} & reading["columns"].keys():
        say("  No ratings or labels were found. If a column has them, name it with --rating or --label.")
        say("  Otherwise `sentidb label CORPUS` has a model label the reviews.")


def _show_summary(summary: Row) -> None:
    for file in summary["files"][:MAX_FILES_SHOWN]:
        _show_reading(file)
    if (more := len(summary["files"]) - MAX_FILES_SHOWN) > 0:
        say(f"and {more:,} more files: sentidb sql 'select * from loads'")
    say(
        'Read {rows_read:,} rows into "{corpus}": {added:,} added, {replaced:,} replaced, '
        "{already_present:,} already present, {set_aside:,} set aside.".format(**summary)
    )
    matched = sum((Counter(file["matched_by"]) for file in summary["files"]), Counter[str]())
    if matched:
        say(f"Known reviews were recognised by {', '.join(f'{rule} ({rows:,})' for rule, rows in matched.items())}.")
    notes = {
        "updated": "Already present, with new values in other columns: {:,}.",
        "corrected": "Reviews of earlier files whose scale or date order was corrected: {:,}.",
        "set_aside": "Set aside: {:,}. To see why: sentidb sql 'select file, line, reason from set_aside'",
        "removed": "Removed, since an earlier load had read the same file in another way: {:,}.",
        "not_analysed": "Neither English nor German, so stored but not analysed: {:,}.",
        "repaired": "Characters that PostgreSQL refuses, stored as U+FFFD: {:,}.",
    }
    for name, note in notes.items():
        if summary[name]:
            say(note.format(summary[name]))
    for notice in summary["notices"][:MAX_FILES_SHOWN]:
        say(cell(notice))
    if len(summary["notices"]) > MAX_FILES_SHOWN:
        say(f"These are {MAX_FILES_SHOWN} of {len(summary['notices']):,} notices; --dry-run shows all.")


def _show_previews(previews: list[Row]) -> None:
    for preview in previews:
        _show_reading(preview)
        reviews = [review | {"text": review["text"][:PREVIEW_CHARACTERS]} for review in preview["reviews"]]
        columns = ["line", "item", "author", "posted_at", "rating", "label", "language", "title", "text"]
        print_table([name for name in columns if any(review[name] is not None for review in reviews)], reviews)
        for row in preview["set_aside"]:
            say(f"Line {row['line']} would be set aside: {row['reason']}")
        for notice in preview["notices"]:
            say(cell(notice))
        say(f"{preview['rows']:,} rows. Nothing was stored.\n")
