"""`sentidb demo`."""

import typer

from sentidb.cli.common import JsonOption, warehouse
from sentidb.cli.output import print_json, print_table, say

app = typer.Typer()

_NEXT_QUERY = (
    "select adjective, noun, cmi_positive from pair_stats"
    " where corpus = 'demo' and adjective = 'cold' order by cmi_positive"
)


@app.command()
def demo(as_json: JsonOption = False) -> None:
    """Load a small model-written sample as the corpus "demo", and show what sentidb makes of it."""
    result = warehouse().demo()
    if as_json:
        print_json(result)
        return
    say(f'The corpus "demo" holds {result["reviews"]} hotel reviews in English and German.')
    say("They are model-written, and say nothing about accuracy.")
    titles = {
        "words": "The most positive and the most negative words",
        "flips": "Adjectives whose polarity depends on their noun",
        "lexicon": "The strongest entries of the lexicon learned from them",
    }
    for name, title in titles.items():
        print_table(result[name].columns, result[name], f"\n{title}\n")
    say("\nType next:\n")
    say(f'  sentidb sql "{_NEXT_QUERY}"')
    say('  sentidb classify demo "The room was not clean."')
    say("  sentidb serve")
    say("  sentidb ingest YOUR-FILE --corpus mine")
