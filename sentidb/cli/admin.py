"""Looking after the database."""

import typer

app = typer.Typer()
