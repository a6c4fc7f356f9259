"""Training, evaluating and applying classifiers."""

import sys
from textwrap import shorten
from typing import Annotated

import typer

from sentidb.api.models import DEFAULT, METHODS, SENTENCE_KINDS, TASKS, WITHOUT_A_MODEL, WORD_KINDS
from sentidb.cli.common import CorpusArgument, CsvOption, JsonOption, require_one_format, warehouse
from sentidb.cli.output import notice, print_json, print_table, report, say, show
from sentidb.cli.progress import progress_bar
from sentidb.errors import SentidbError
from sentidb.labels import SIGNS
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
        help=f"rmi, pmi: all, or some of {', '.join(WORD_KINDS)}. The default is adjectives.",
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
Encoder = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="encoder: a model on the Hugging Face hub, or a folder.", rich_help_panel=_PANEL),
]
NewestOfMethod = Annotated[str | None, typer.Option(help="Use the newest model of this method.")]
NewestForTask = Annotated[str | None, typer.Option(help="Use the newest model for this task.")]
Version = Annotated[str | None, typer.Option(metavar="NAME", help="Use this version of a model.")]


@app.command()
def train(
    corpus: CorpusArgument,
    method: Method = DEFAULT,
    task: Task = "binary",
    predict: Annotated[bool, typer.Option(help="Score the corpus's reviews with the new model.")] = True,
    base: Base = None,
    words: Words = None,
    negation: Negation = None,
    features: Features = None,
    prune: Prune = None,
    weight: Weight = None,
    encoder: Encoder = None,
    as_json: JsonOption = False,
) -> None:
    """Train a classifier on a corpus, and fill the view predictions."""
    with progress_bar() as progress:
        model = warehouse().train(
            corpus, method, task, predict=predict, progress=progress,
            base=base, words=words, negation=negation, features=features, prune=prune, weight=weight, encoder=encoder,
        )  # fmt: skip
    report(model, as_json, _show_trained)


@app.command()
def retrain(corpus: CorpusArgument, as_json: JsonOption = False) -> None:
    """Train a corpus's models again with their settings, and rescore its reviews."""
    with progress_bar() as progress:
        models = warehouse().retrain(corpus, progress=progress)
    if as_json:
        print_json(models)
        return
    for model in models:
        _show_trained(model)


@app.command()
def evaluate(
    corpus: CorpusArgument,
    method: Method = DEFAULT,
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
    encoder: Encoder = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a method on texts that it has not learned from. Stores nothing."""
    with progress_bar() as progress:
        result = warehouse().evaluate(
            corpus, method, task, test=test, folds=folds, leave_one_out=leave_one_out, balanced=balanced,
            base=base, words=words, negation=negation, features=features, prune=prune, weight=weight, encoder=encoder,
            progress=progress,
        )  # fmt: skip
    report(result, as_json, _show_evaluation)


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
    method: NewestOfMethod = None,
    task: NewestForTask = None,
    model: Version = None,
    language: Annotated[str | None, typer.Option(help="Such as en or de. Detected if not given.")] = None,
    text_column: Annotated[str | None, typer.Option("--text", metavar="COL", help="The file's texts.")] = None,
    title_column: Annotated[str | None, typer.Option("--title", metavar="COL", help="The file's titles.")] = None,
    evidence: Annotated[int, typer.Option(metavar="N", help="How many deciding phrases to give.")] = 10,
    opinions: Annotated[bool, typer.Option("--opinions", help="List each text's opinions too.")] = False,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Classify new texts with the corpus's newest model, and show what decided. Stores nothing."""
    require_one_format(as_json, as_csv)
    texts: str | list[str] | None = text
    if text in (None, "-") and file is None:
        if text is None and sys.stdin.isatty():
            raise SentidbError("Give a text, or --file, or texts on standard input.")
        texts = [line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer.read().splitlines()]
    with progress_bar() as progress:
        rows = warehouse().classify(
            corpus, texts, file=file, method=method, task=task, model=model, language=language,
            text_column=text_column, title_column=title_column, evidence=evidence, opinions=opinions, progress=progress,
        )  # fmt: skip
    if rows and rows[0]["model"] == WITHOUT_A_MODEL and not (method or model):
        notice(_untrained(corpus))
    if as_json:
        show(rows, as_json)
    elif len(rows) == 1 and not as_csv:
        _show_explained(rows[0])
    else:
        show(_flattened(rows, as_csv), as_csv=as_csv)


@app.command()
def predict(corpus: CorpusArgument, as_json: JsonOption = False) -> None:
    """Score the stored reviews that have no prediction yet."""
    with progress_bar() as progress:
        rows = warehouse().predict(corpus, progress=progress)
    show(rows, as_json)


@app.command()
def label(
    corpus: CorpusArgument,
    method: NewestOfMethod = None,
    using: Annotated[str | None, typer.Option(metavar="CORPUS", help="Use this corpus's model.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take all of a model's labels away again.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Give unrated reviews a model's label, so that word statistics, lexicons and slices work."""
    with progress_bar() as progress:
        result = warehouse().label(corpus, method, using=using, remove=remove, progress=progress)
    if remove:
        report(result, as_json, f'Removed {result["removed"]:,} model-given labels from "{corpus}".')
        return
    if result["model"] == WITHOUT_A_MODEL and not method:
        notice(_untrained(corpus))
    kinds = ", ".join(f"{result[kind]:,} {kind}" for kind in SIGNS if result[kind])
    left = f" {result['unlabelled']:,} gave no evidence, and stay without a label." if result["unlabelled"] else ""
    report(
        result,
        as_json,
        f'{result["labelled"]:,} reviews of "{corpus}" are model-labelled by {result["model"]}{kinds and ": "}{kinds}.'
        f"{left} Later loads are labelled too.",
    )


@app.command("export-model")
def export_model(
    corpus: CorpusArgument,
    path: Annotated[str, typer.Argument(metavar="PATH", help="The file to write, such as hotels.npz.")],
    method: NewestOfMethod = None,
    task: NewestForTask = None,
    model: Version = None,
    as_json: JsonOption = False,
) -> None:
    """Write a model to one file, which runs in scikit-learn or spaCy without a database."""
    result = warehouse().export_model(corpus, path, method=method, task=task, model=model)
    report(result, as_json, f"Wrote {result['model']} to {path}. Open it with sentidb.load_model.")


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


def _untrained(corpus: str) -> str:
    return (
        f'"{corpus}" has no model, so the method {WITHOUT_A_MODEL} judged, which needs no labels. '
        "If it has ratings, `sentidb train` does better."
    )


def _accuracy(scores: Row) -> str:
    low, high = scores["interval"]
    return f"{scores['accuracy']:.1%} (95% interval {low:.1%} to {high:.1%})"


def _show_trained(model: Row) -> None:
    if model["examples"]:
        say(f'Trained {model["model"]} on {model["examples"]:,} texts of "{model["corpus"]}".')
    else:
        say(f'Stored {model["model"]} for "{model["corpus"]}", which has no labels to learn from or to test on.')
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
    if row.get("opinions"):
        say()
        print_table(["aspect", "expression", "polarity", "text"], row["opinions"])


def _flattened(rows: Rows, whole: bool) -> Rows:
    """Rows for a table: no empty columns, and the deciding words in one cell."""
    wanted = ["line", "id", "label", "stars", "score", "probability", "evidence", "title", "text", "note"]
    if whole:
        wanted += rows.columns[rows.columns.index("evidence") + 1 :]
    flat = []
    for row in rows:
        words = [found for found in row["evidence"] if found["kind"] == "word"] or row["evidence"]
        words = words[: None if whole else MAX_WORDS_SHOWN]
        cells = {"evidence": ", ".join(f"{word['text']} {word['weight']:+.2f}" for word in words)}
        if not whole:
            cells |= {
                name: row[name] and shorten(row[name], MAX_TEXT_SHOWN, placeholder="…") for name in ("title", "text")
            }
        flat.append(row | cells)
    return Rows(flat, [name for name in wanted if whole or any(row[name] is not None for row in flat)])
