"""A command for each declared question."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any

import typer

from sentidb.cli.common import CorpusArgument, CsvOption, JsonOption, require_one_format, warehouse
from sentidb.cli.output import notice, print_json, print_table, say, show
from sentidb.cli.progress import progress_bar
from sentidb.cli.search import show_search
from sentidb.errors import ParameterError
from sentidb.questions.catalogue import QUESTIONS
from sentidb.questions.declaration import Question
from sentidb.questions.parameters import REQUIRED, Help, Parameter
from sentidb.rows import Rows

app = typer.Typer()

_LAST_PERIODS = 12
# Headings for the values of a question's `sections`.
_HEADINGS = {
    ("side", "positive"): "Most positive",
    ("side", "negative"): "Most negative",
    ("side", "a"): "Typical of the slice",
    ("side", "b"): "Typical of the other side",
}
# Answers that a terminal does not get as a table.
_SHOWN_OTHERWISE: dict[str, Callable[[Rows, Mapping[str, Any]], None]] = {"search": show_search}


def command_for(question: Question) -> Callable[..., None]:
    def command(corpus: str, as_json: bool, as_csv: bool, **given: Any) -> None:
        _answer(question, corpus, given, as_json, as_csv)

    return with_flags(command, question.parameters.values(), question.help)


def _answer(question: Question, corpus: str, given: dict[str, Any], as_json: bool, as_csv: bool) -> None:
    require_one_format(as_json, as_csv)
    with _spelt_as_flags(question), progress_bar() as progress:
        rows = warehouse().ask(question.name, corpus, progress=progress, **given)
    if as_json and question.result:
        print_json(question.result(rows))
    elif as_json or as_csv:
        show(rows, as_json, as_csv)
    elif question.name in _SHOWN_OTHERWISE:
        _SHOWN_OTHERWISE[question.name](rows, given)
    elif rows:
        _show_sections(question, rows, given)
    for note in rows.notes:
        notice(note)
    if rows.cut:
        notice("There are more; --count shows them.")


def _show_sections(question: Question, rows: Rows, given: Mapping[str, Any]) -> None:
    sections = question.sections_of(given)
    columns = [name for name in question.shown or rows.columns if name not in sections]
    for values, section in groupby(rows, lambda row: [(name, row[name]) for name in sections]):
        *others, last = [_heading(name, value, given) for name, value in values] or [""]
        print_table(columns, section, f"{last} ({', '.join(others)})" if others else last)
        if sections:
            say()


def _heading(section: str, value: str, given: Mapping[str, Any]) -> str:
    return f"{given['by']}: {value}" if section == "place" else _HEADINGS.get((section, value), value)


def with_flags(command: Callable[..., None], parameters: Iterable[Parameter], text: str) -> Callable[..., None]:
    """Give a command the signature from which Typer makes its flags and its help."""
    offered: list[tuple[str, Any, Any]] = [("corpus", CorpusArgument, REQUIRED)]
    offered += [(each.name, _annotation(each), each.default) for each in parameters]
    offered += [("as_json", JsonOption, False)]
    if "as_csv" in inspect.signature(command).parameters:
        offered += [("as_csv", CsvOption, False)]
    keyword = inspect.Parameter.KEYWORD_ONLY
    command.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(name, keyword, annotation=kind, default=default) for name, kind, default in offered]
    )
    command.__annotations__ = {name: kind for name, kind, _ in offered}
    command.__doc__ = text
    return command


def _annotation(parameter: Parameter) -> Any:
    kind: Any = list[str] if parameter.help.repeats else parameter.kind
    if _is_argument(parameter):
        return Annotated[kind, typer.Argument(help=parameter.help.text)]
    option = typer.Option(
        flag(parameter.name),
        *(("--limit", "-n") if parameter.name == "count" else ()),
        help=parameter.help.text,
        metavar="|".join(parameter.choices) or None,
        rich_help_panel=parameter.group,
    )
    return Annotated[kind, option]


def _is_argument(parameter: Parameter) -> bool:
    return parameter.default is REQUIRED or parameter.help.argument


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@contextmanager
def _spelt_as_flags(question: Question) -> Iterator[None]:
    arguments = {name for name, each in question.parameters.items() if _is_argument(each)}
    try:
        yield
    except ParameterError as error:
        raise error.spelled(lambda name: name.upper() if name in arguments else flag(name)) from None


def _compare(corpus: str, aspects: bool, as_json: bool, as_csv: bool, **given: Any) -> None:
    _answer(QUESTIONS["compare_aspects" if aspects else "compare"], corpus, given, as_json, as_csv)


def _word(corpus: str, word: str, as_json: bool, **given: Any) -> None:
    with _spelt_as_flags(QUESTIONS["word_scores"]):
        report = warehouse().word(corpus, word, **given)
    if as_json:
        print_json(report)
    else:
        say(f"{report.lemma} in {corpus}")
        for title, columns, rows in (
            ("Scores", QUESTIONS["word_scores"].shown, report.scores),
            ("Commonest pairs, from positive to negative", report.pairs.columns[1:], report.pairs),
            ("Latest shares of reviews, with 95% intervals", report.trend.columns, report.trend[-_LAST_PERIODS:]),
            ("Latest quotes", ("day", "stars", "text"), report.quotes),
        ):
            if rows:
                print_table(columns, rows, f"\n{title}")
    for note in (report.scores or report.quotes).notes:
        notice(note)


def _add_commands() -> None:
    # A command of two words is added by its group's module.
    commands = {each.command: command_for(each) for each in QUESTIONS.values() if " " not in each.command}
    compared, of_word = QUESTIONS["compare"].parameters, QUESTIONS["word_pairs"].parameters
    by_aspect = Parameter("aspects", bool, False, Help("Compare the sentiment of aspects, as compare-aspects does."))
    commands["compare"] = with_flags(
        _compare,
        (compared | {"count": replace(compared["count"], default=None), "aspects": by_aspect}).values(),
        QUESTIONS["compare"].help,
    )
    commands["word"] = with_flags(
        _word,
        (of_word | {"count": replace(of_word["count"], default=8), "by": QUESTIONS["trend"].parameters["by"]}).values(),
        "One word: its scores, its polarity by noun, its trend and quotes.",
    )
    for name, command in sorted(commands.items()):
        app.command(name)(command)


_add_commands()
