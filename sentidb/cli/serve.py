"""Serving the API and the explorer."""

import typer

app = typer.Typer()
