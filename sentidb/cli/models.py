"""Training, evaluating and applying classifiers."""

import sys
from textwrap import shorten
from typing import Annotated

import typer

from sentidb.api.models import METHODS, SENTENCE_KINDS, TASKS, WORD_CLASSES
from sentidb.cli.common import CorpusArgument, CsvOption, JsonOption, warehouse
from sentidb.cli.output import print_json, print_table, say, show
from sentidb.errors import SentidbError
from sentidb.rows import Row, Rows

app = typer.Typer()

MAX_TEXT_SHOWN = 60
MAX_WORDS_SHOWN = 4
_PANEL = "Options of single methods"
_KINDS = ", ".join(SENTENCE_KINDS)

Method = Annotated[str, typer.Option(help=f"One of {', '.join(METHODS)}.")]
Task = Annotated[str, typer.Option(help=f"One of {', '.join(TASKS)}.")]
Base = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="dictionary, sentence-features: the base lexicon.", rich_help_panel=_PANEL),
]
Words = Annotated[
    str | None,
    typer.Option(
        help=f"rmi, pmi: all, or some of {', '.join(WORD_CLASSES)}. The default is adjectives.",
        rich_help_panel=_PANEL,
    ),
]
Negation = Annotated[
    str | None,
    typer.Option(
        help="rmi, pmi: swap a negated word's scores, or count it as a separate word. "
        "The default is swap for adjectives alone, else separate.",
        rich_help_panel=_PANEL,
    ),
]
Features = Annotated[
    str | None, typer.Option(help="sentence-features: only these, such as 1-3,22.", rich_help_panel=_PANEL)
]
Prune = Annotated[
    str | None,
    typer.Option(help=f"sentence-features: keep only one kind of sentence: {_KINDS}.", rich_help_panel=_PANEL),
]
Weight = Annotated[
    str | None,
    typer.Option(help=f"sentence-features: count one kind of sentence twice: {_KINDS}.", rich_help_panel=_PANEL),
]


@app.command()
def train(
    corpus: CorpusArgument,
    method: Method = "ngram",
    task: Task = "binary",
    predict: Annotated[bool, typer.Option(help="Score the corpus's reviews with the new model.")] = True,
    base: Base = None,
    words: Words = None,
    negation: Negation = None,
    features: Features = None,
    prune: Prune = None,
    weight: Weight = None,
    as_json: JsonOption = False,
) -> None:
    """Train a classifier on a corpus, and fill the view predictions."""
    model = warehouse().train(
        corpus, method, task, predict=predict,
        base=base, words=words, negation=negation, features=features, prune=prune, weight=weight,
    )  # fmt: skip
    (print_json if as_json else _show_trained)(model)


@app.command()
def retrain(corpus: CorpusArgument, as_json: JsonOption = False) -> None:
    """Train a corpus's models again with their settings, and rescore its reviews."""
    models = warehouse().retrain(corpus)
    if as_json:
        print_json(models)
        return
    for model in models:
        _show_trained(model)


@app.command()
def evaluate(
    corpus: CorpusArgument,
    method: Method = "ngram",
    task: Task = "binary",
    test: Annotated[str | None, typer.Option(metavar="CORPUS", help="Test on this corpus.")] = None,
    folds: Annotated[int | None, typer.Option(metavar="K", help="Cross-validate. The default, with 5.")] = None,
    leave_one_out: Annotated[bool, typer.Option("--leave-one-out", help="Test each text on all others.")] = False,
    balanced: Annotated[bool, typer.Option("--balanced", help="Use equally many texts of each class.")] = False,
    base: Base = None,
    words: Words = None,
    negation: Negation = None,
    features: Features = None,
    prune: Prune = None,
    weight: Weight = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a method on texts that it has not learned from. Stores nothing."""
    result = warehouse().evaluate(
        corpus, method, task, test=test, folds=folds, leave_one_out=leave_one_out, balanced=balanced,
        base=base, words=words, negation=negation, features=features, prune=prune, weight=weight,
    )  # fmt: skip
    (print_json if as_json else _show_evaluation)(result)


@app.command()
def classify(
    corpus: CorpusArgument,
    text: Annotated[
        str | None,
        typer.Argument(metavar="[TEXT]", help="Without it, each line of standard input is a text."),
    ] = None,
    file: Annotated[
        str | None, typer.Option(metavar="PATH", help="Any file that ingest reads, or - for standard input.")
    ] = None,
    method: Annotated[str | None, typer.Option(help="Use the newest model of this method.")] = None,
    task: Annotated[str | None, typer.Option(help="Use the newest model for this task.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Use this version of a model.")] = None,
    language: Annotated[str | None, typer.Option(help="en or de. Detected if not given.")] = None,
    text_column: Annotated[str | None, typer.Option("--text", metavar="COL", help="The file's texts.")] = None,
    title_column: Annotated[str | None, typer.Option("--title", metavar="COL", help="The file's titles.")] = None,
    evidence: Annotated[int, typer.Option(metavar="N", help="How many deciding words to give.")] = 10,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Classify new texts with the corpus's newest model, and show what decided. Stores nothing."""
    texts: str | list[str] | None = text
    if text in (None, "-") and file is None:
        if text is None and sys.stdin.isatty():
            raise SentidbError("Give a text, or --file, or texts on standard input.")
        texts = [line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer.read().splitlines()]
    rows = warehouse().classify(
        corpus, texts, file=file, method=method, task=task, model=model, language=language,
        text_column=text_column, title_column=title_column, evidence=evidence,
    )  # fmt: skip
    if as_json:
        show(rows, as_json)
    elif len(rows) == 1 and not as_csv:
        _show_explained(rows[0])
    else:
        show(_flattened(rows, as_csv), as_csv=as_csv)


@app.command()
def predict(corpus: CorpusArgument, as_json: JsonOption = False) -> None:
    """Score the stored reviews that have no prediction yet."""
    show(warehouse().predict(corpus), as_json)


@app.command()
def models(
    corpus: Annotated[str | None, typer.Argument(metavar="[CORPUS]", help="Only this corpus's.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the trained models."""
    rows = warehouse().models(corpus)
    if as_json:
        print_json(rows)
    elif rows:
        columns = [
            "corpus",
            "model",
            "current",
            "lexicon_version",
            "examples",
            "accuracy",
            "options",
            "trained_at",
        ]
        print_table(columns, rows)
    else:
        say("There are no models yet. Train one with `sentidb train CORPUS`.")


def _accuracy(scores: Row) -> str:
    low, high = scores["interval"]
    return f"{scores['accuracy']:.1%} (95% interval {low:.1%} to {high:.1%})"


def _show_trained(model: Row) -> None:
    say(f'Trained {model["model"]} on {model["examples"]:,} texts of "{model["corpus"]}".')
    if (scores := model["scores"])["n"]:
        say(
            f"Accuracy on {scores['n']:,} held-out texts: {_accuracy(scores)}. "
            f"The commonest class alone gives {scores['majority_baseline']:.1%}."
        )
    if model["predicted"]:
        say(f"Scored {model['predicted']:,} reviews; see the view predictions.")


def _show_evaluation(result: Row) -> None:
    how = {"test": f'on "{result.get("test")}"', "folds": f"by {result.get('folds')} folds"}
    say(f"{result['method']}, {result['task']}, {how.get(result['scheme'], 'by leave-one-out')}")
    say(f"texts              {result['n']:,}, of which {result['no_evidence']:,} gave no evidence")
    say(f"accuracy           {_accuracy(result)}")
    say(f"majority baseline  {result['majority_baseline']:.1%}")
    say(f"macro F1           {result['macro_f1']:.3f}")
    if result["mae"] is not None:
        say(f"mean error         {result['mae']:.3f} stars")
    if result.get("overlap"):
        say(f"not learned from   {result['overlap']:,} texts that are in both corpora")
    say()
    corner = "is \\ taken for"
    print_table([corner, *result["confusion"]], [{corner: name} | row for name, row in result["confusion"].items()])


def _show_explained(row: Row) -> None:
    if row["label"] is None:
        say(f"{row['note'][0].upper()}{row['note'][1:]}.")
        return
    stars = f", {row['stars']} of 5 stars" if row["stars"] else ""
    probability = f", probability {row['probability']:.1%}" if row["probability"] else ""
    say(f"{row['label']}{stars} (score {row['score']:+.2f}{probability}, model {row['model']})")
    if row["evidence"]:
        say()
        print_table(["kind", "weight", "text"], row["evidence"])


def _flattened(rows: Rows, whole: bool) -> Rows:
    """Rows for a table: no empty columns, and the deciding words in one cell."""
    wanted = ["line", "id", "label", "stars", "score", "probability", "evidence", "title", "text", "note"]
    flat = []
    for row in rows:
        words = [found for found in row["evidence"] if found["kind"] == "word"][: None if whole else MAX_WORDS_SHOWN]
        cells = {"evidence": ", ".join(f"{word['text']} {word['weight']:+.2f}" for word in words)}
        if not whole:
            cells |= {
                name: row[name] and shorten(row[name], MAX_TEXT_SHOWN, placeholder="…") for name in ("title", "text")
            }
        flat.append(row | cells)
    return Rows(flat, [name for name in wanted if whole or any(row[name] is not None for row in flat)])
