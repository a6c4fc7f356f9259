"""An analyst's questions: words, slices, trends and aspects."""

import typer

app = typer.Typer()
