"""Training, evaluating and applying classifiers."""

import typer

app = typer.Typer()
