"""`sentidb report`."""

from typing import Annotated, Any

import typer

from sentidb.cli.common import warehouse
from sentidb.cli.output import print_json, say
from sentidb.cli.questions import flag, with_flags
from sentidb.errors import ParameterError
from sentidb.questions.parameters import REQUIRED, Help, Parameter
from sentidb.questions.slices import FLAGS

app = typer.Typer()

_PATH = Parameter.of("path", Annotated[str, Help("The HTML file to write.")], REQUIRED)


def _report(corpus: str, path: str, as_json: bool, **conditions: Any) -> None:
    try:
        written = warehouse().report(corpus, path, **conditions)
    except ParameterError as error:
        raise error.spelled(flag) from None
    if as_json:
        print_json(written)
    else:
        say("\n".join([*written["summary"], f"\nWrote {written['path']}."]))


app.command("report")(
    with_flags(
        _report,
        [_PATH, *(each.prefixed("", "Slice") for name, each in FLAGS.items() if name != "sample")],
        "Write one HTML page: the ratings' trend, what costs and earns stars, what is new, rivals and quotes.",
    )
)
