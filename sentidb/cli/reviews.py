"""Loading and removing reviews."""

import typer

app = typer.Typer()
