"""`sentidb topic`."""

from typing import Annotated

import typer

from sentidb.cli.common import CorpusArgument, JsonOption, warehouse
from sentidb.cli.output import notice, show
from sentidb.cli.questions import command_for
from sentidb.questions.catalogue import QUESTIONS
from sentidb.rows import Row, Rows

app = typer.Typer()
topic_app = typer.Typer(no_args_is_help=True, help="Group aspects and expressions, of any language, into one.")
app.add_typer(topic_app, name="topic")
topic_app.command("list")(command_for(QUESTIONS["topics"]))

TopicArgument = Annotated[str, typer.Argument(help="Name of the topic.")]


@topic_app.command("set")
def set_topic(
    corpus: CorpusArgument,
    topic: TopicArgument,
    nouns: Annotated[list[str], typer.Argument(help='Its members, such as wifi WLAN "no signal".')],
    as_json: JsonOption = False,
) -> None:
    """Make a topic, or replace its members."""
    members = warehouse().set_topic(corpus, topic, nouns)
    unmatched = [name for row in warehouse().topics(corpus) for name in row["unmatched"] if name in members]
    show(Rows([{"topic": topic, "nouns": members, "unmatched": unmatched}]), as_json)
    if unmatched:
        notice(f"No review mentions or says: {', '.join(unmatched)}. The view opinions shows how things are named.")


@topic_app.command("suggest")
def suggest_topics(
    corpus: CorpusArgument,
    apply: Annotated[bool, typer.Option("--apply", help="Make them topics. Your own keep their members.")] = False,
    count: Annotated[int, typer.Option("--count", "--limit", "-n", help="How many, the most talked about first.")] = 30,
    encoder: Annotated[bool, typer.Option("--encoder", help="Also compare names with the encoder.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find groups of aspects and expressions that mean one thing."""
    rows = warehouse().suggest_topics(corpus, apply=apply, count=count, encoder=encoder)
    show(rows if as_json else Rows([_abridged(row) for row in rows], rows.columns), as_json)
    if not rows:
        notice("No names were found that belong together and are in no topic yet.")
        return
    for note in rows.notes:
        notice(f"{note} --count shows more.")
    notice("These are topics now." if apply else "--apply makes these topics.")


def _abridged(topic: Row) -> Row:
    """Beside "room" and "clean", "hotel room" and "not clean" tell nothing, and make the list too long to check."""
    members = topic["members"]
    return topic | {"members": [name for name in members if " " not in name or name.split()[-1] not in members]}


@topic_app.command("remove")
def remove_topic(corpus: CorpusArgument, topic: TopicArgument, as_json: JsonOption = False) -> None:
    """Let a topic's members be aspects of their own again."""
    warehouse().remove_topic(corpus, topic)
    show(Rows([{"removed": topic}]), as_json)
