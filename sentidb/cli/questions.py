"""An analyst's questions: words, slices, trends and aspects."""

from itertools import groupby
from typing import Annotated

import typer

from sentidb.api.slices import Slice
from sentidb.api.words import Measure, Opinion, Period
from sentidb.cli.common import CorpusArgument, CsvOption, JsonOption, LanguageOption, warehouse
from sentidb.cli.output import notice, print_json, print_table, say, show
from sentidb.cli.slicing import sliced
from sentidb.errors import SentidbError
from sentidb.rows import Rows

app = typer.Typer()
topic_app = typer.Typer(no_args_is_help=True, help="Group nouns, of any language, into one aspect.")
app.add_typer(topic_app, name="topic")

CountOption = Annotated[int, typer.Option("--count", "--limit", "-n", min=1, max=10**9, help="How many to show.")]
ClassesOption = Annotated[
    str | None, typer.Option("--pos", help="Word classes, such as ADJ,NOUN, or all. Default: content words.")
]
ClassOption = Annotated[str | None, typer.Option("--pos", help="Only this word class, such as ADJ.")]
PeriodOption = Annotated[Period, typer.Option("--by", help="The step of the trend.")]
TopicArgument = Annotated[str, typer.Argument(help="Name of the topic.")]

_SCORES = ["lemma", "pos", "log_odds_z", "pmi_positive", "pmi_negative", "delta_tfidf", "df"]
_PAIRS = ["adjective", "noun", "sentences_positive", "sentences_negative", "negated", "cmi_positive", "cmi_negative"]
_QUOTES = ["day", "stars", "says", "text"]
_LAST_PERIODS = 12


@app.command()
@sliced("within")
def words(
    corpus: CorpusArgument,
    within: Slice | None,
    count: CountOption = 20,
    pos: ClassesOption = None,
    measure: Annotated[Measure, typer.Option(help="What to rank by.")] = "log_odds_z",
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """The most positive and most negative words, for each language."""
    rows = warehouse().words(corpus, within, count=count, pos=pos, measure=measure, language=language)
    titles = {"positive": "Most positive", "negative": "Most negative"}
    _show_ends(rows, _SCORES, titles, as_json, as_csv)
    _explain(rows, corpus, within, "Scores need both positive and negative reviews.")


@app.command()
@sliced("within")
def word(
    corpus: CorpusArgument,
    lemma: Annotated[str, typer.Argument(help="The word, in any inflection or letter case.")],
    within: Slice | None,
    count: CountOption = 8,
    pos: ClassOption = None,
    language: LanguageOption = None,
    step: PeriodOption = "month",
    as_json: JsonOption = False,
) -> None:
    """One word: its scores, its polarity by noun, its trend and quotes."""
    report = warehouse().word(corpus, lemma, within, count=count, pos=pos, language=language, period=step)
    if as_json:
        print_json(report)
    else:
        parts = {
            "Scores": (["language", *_SCORES], report.scores),
            "Commonest pairs, from positive to negative": (_PAIRS, report.pairs),
            "Latest shares of reviews, with 95% intervals": (
                report.trend.columns,
                report.trend[-_LAST_PERIODS:],
            ),
            "Latest quotes": (["day", "stars", "text"], report.quotes),
        }
        say(f"{report.lemma} in {corpus}")
        for title, (columns, rows) in parts.items():
            if rows:
                print_table(columns, rows, f"\n{title}")
    if any(row["counted"] < row["reviews"] for row in report.trend):
        notice("The trend rests on a random sample. `sentidb trend` counts every review.")
    _explain(report.scores or report.quotes, corpus, within)


@app.command()
@sliced("within")
def trend(
    corpus: CorpusArgument,
    within: Slice | None,
    lemma: Annotated[str | None, typer.Argument(help="A word. Without one, the ratings.")] = None,
    step: PeriodOption = "month",
    pos: ClassOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """The share of reviews that use a word over time, with 95% intervals; or the ratings over time."""
    rows = warehouse().trend(corpus, lemma, within, period=step, pos=pos, language=language)
    show(rows, as_json, as_csv)
    if not rows:
        _explain(rows, corpus, within, "A trend needs reviews with dates.")


@app.command()
@sliced("within")
def aspects(
    corpus: CorpusArgument,
    within: Slice | None,
    count: CountOption = 20,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """What reviewers talk about, and what they say of it."""
    rows = warehouse().aspects(corpus, within, count=count, language=language)
    _show(rows, [name for name in rows.columns if name != "nouns"], as_json, as_csv)
    _explain(rows, corpus, within)


@app.command()
@sliced("b", prefix="against_", panel="Second slice")
@sliced("a")
def compare(
    corpus: CorpusArgument,
    a: Slice | None,
    b: Slice | None,
    previous: Annotated[
        bool, typer.Option("--previous", help="Compare with the same slice in the period before.")
    ] = False,
    by_aspect: Annotated[
        bool, typer.Option("--aspects", help="Compare the sentiment of aspects, and not the use of words.")
    ] = False,
    count: CountOption = 20,
    pos: ClassesOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Compare a slice (a) with all other reviews, with the previous period, or with a second slice (b)."""
    if previous and b:
        raise SentidbError("Give either --previous or the --against-... flags.")
    a = a or Slice()
    b = a.previous() if previous else b
    if by_aspect:
        rows = warehouse().compare_aspects(corpus, a, b or "others", count=count, language=language)
        _show(rows, ["aspect", "sentiment_a", "sentiment_b", "z", "mentions_a", "criticism_a"], as_json, as_csv)
    else:
        rows = warehouse().compare(corpus, a, b or "others", count=count, pos=pos, language=language)
        columns = ["lemma", "pos", "per_thousand_a", "per_thousand_b", "z", "g2"]
        _show_ends(rows, columns, {"a": "Typical of the slice", "b": "Typical of the other side"}, as_json, as_csv)
    _explain(rows, corpus, a)
    if b:
        _explain(rows, corpus, b, name="second slice")


@app.command()
@sliced("within")
def quotes(
    corpus: CorpusArgument,
    about: Annotated[str, typer.Argument(help="A word or a topic.")],
    within: Slice | None,
    opinion: Annotated[Opinion | None, typer.Option(help="Only sentences that say this of a noun.")] = None,
    adjective: Annotated[str | None, typer.Option(help="Only sentences that pair it with the noun.")] = None,
    count: CountOption = 20,
    pos: ClassOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """The newest sentences about a word or topic."""
    rows = warehouse().quotes(
        corpus, about, within, opinion=opinion, adjective=adjective, count=count, pos=pos, language=language
    )
    _show(rows, _QUOTES, as_json, as_csv)
    _explain(rows, corpus, within)


@app.command()
def flips(
    corpus: CorpusArgument,
    count: CountOption = 20,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Adjectives that are positive with some nouns and negative with others."""
    show(warehouse().flips(corpus, count=count, language=language), as_json, as_csv)


@app.command()
def differences(
    corpus: CorpusArgument,
    other: Annotated[str, typer.Argument(help="The corpus to compare it with.")],
    count: CountOption = 20,
    pos: ClassesOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Words that are positive in one corpus (a) and negative in the other (b), or the reverse."""
    show(warehouse().differences(corpus, other, count=count, pos=pos), as_json, as_csv)


@app.command()
@sliced("within")
def phrases(
    corpus: CorpusArgument,
    within: Slice | None,
    count: CountOption = 20,
    min_words: Annotated[int, typer.Option(min=2, max=4, help="The shortest phrase.")] = 2,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Frequent phrases, in a sample of 2,000 reviews unless --sample gives another size."""
    rows = warehouse().phrases(corpus, within, count=count, min_words=min_words, language=language)
    show(rows, as_json, as_csv)
    if not rows:
        _explain(rows, corpus, within)


@app.command()
def items(
    corpus: CorpusArgument, count: CountOption = 20, as_json: JsonOption = False, as_csv: CsvOption = False
) -> None:
    """What was reviewed, the most reviewed first."""
    show(warehouse().items(corpus, count=count), as_json, as_csv)


@topic_app.command("set")
def set_topic(
    corpus: CorpusArgument,
    topic: TopicArgument,
    nouns: Annotated[list[str], typer.Argument(help="Its nouns, such as breakfast Frühstück.")],
    as_json: JsonOption = False,
) -> None:
    """Make a topic, or replace its nouns."""
    lemmas = warehouse().set_topic(corpus, topic, nouns)
    show(Rows([{"topic": topic, "nouns": lemmas}]), as_json)


@topic_app.command("list")
def list_topics(corpus: CorpusArgument, as_json: JsonOption = False) -> None:
    """Each topic with its nouns."""
    show(warehouse().topics(corpus), as_json)


@topic_app.command("remove")
def remove_topic(corpus: CorpusArgument, topic: TopicArgument, as_json: JsonOption = False) -> None:
    """Let a topic's nouns be aspects of their own again."""
    warehouse().remove_topic(corpus, topic)
    show(Rows([{"removed": topic}]), as_json)


def _show(rows: Rows, columns: list[str], as_json: bool, as_csv: bool) -> None:
    """A terminal gets the main columns, and programs get all."""
    show(rows if as_json or as_csv else Rows(rows, columns), as_json, as_csv)


def _show_ends(rows: Rows, columns: list[str], titles: dict[str, str], as_json: bool, as_csv: bool) -> None:
    if as_json or as_csv:
        show(rows, as_json, as_csv)
        return
    for (language, side), end in groupby(rows, lambda row: (row["language"], row["side"])):
        print_table(columns, end, f"{titles[side]} ({language})")
        say()


def _explain(rows: Rows, corpus: str, within: Slice | None, if_empty: str = "", name: str = "slice") -> None:
    """Say why an answer is empty, or that it rests on a sample."""
    if rows and not (within and within.sample):
        return
    size = warehouse().summary(corpus, within)[0]
    if size["counted"] < size["reviews"]:
        notice(f"The {name} has {size['reviews']:,} reviews; figures may rest on {size['counted']:,} of them.")
    if not size["reviews"]:
        notice(f"No review is in the {name}. See `sentidb items {corpus}` and `sentidb trend {corpus}`.")
    elif not rows:
        notice(f"Nothing found in the {name}'s {size['reviews']:,} reviews. {if_empty}".strip())
