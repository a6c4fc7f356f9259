"""Searching the index of sentences."""

import typer

app = typer.Typer()
