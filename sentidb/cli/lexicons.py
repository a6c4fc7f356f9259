"""Lexicons and their schedules."""

import typer

app = typer.Typer()
