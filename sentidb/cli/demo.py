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
    from sentidb.findings.wording import finding_in_words

    result = warehouse().demo()
    if as_json:
        print_json(result)
        return
    say(f'The corpus "demo" holds {result["reviews"]} hotel reviews in English and German.')
    say("They are model-written, and say nothing about accuracy.")
    print_table(result["drivers"].columns, result["drivers"], "\nThe complaints that cost most stars\n")
    say("\nWhat is new\n")
    for finding in result["emerging"]:
        say(f"{finding_in_words(finding, 'month')}\n  “{finding['quote']}”")
    titles = {
        "words": "The most positive and the most negative words",
        "flips": "Adjectives whose polarity depends on their noun",
    }
    for name, title in titles.items():
        print_table(result[name].columns, result[name], f"\n{title}\n")
    say("\nType next:\n")
    say('  sentidb report demo report.html --item "Linden Court"')
    say("  sentidb serve")
    say(f'  sentidb sql "{_NEXT_QUERY}"')
    say("  sentidb ingest YOUR-FILE --corpus mine")
