"""`sentidb topic`."""

from typing import Annotated

import typer

from sentidb.cli.common import CorpusArgument, JsonOption, warehouse
from sentidb.cli.output import show
from sentidb.cli.questions import command_for
from sentidb.questions.catalogue import QUESTIONS
from sentidb.rows import Rows

app = typer.Typer()
topic_app = typer.Typer(no_args_is_help=True, help="Group nouns, of any language, into one aspect.")
app.add_typer(topic_app, name="topic")
topic_app.command("list")(command_for(QUESTIONS["topics"]))

TopicArgument = Annotated[str, typer.Argument(help="Name of the topic.")]


@topic_app.command("set")
def set_topic(
    corpus: CorpusArgument,
    topic: TopicArgument,
    nouns: Annotated[list[str], typer.Argument(help="Its nouns, such as breakfast Frühstück.")],
    as_json: JsonOption = False,
) -> None:
    """Make a topic, or replace its nouns."""
    lemmas = warehouse().set_topic(corpus, topic, nouns)
    show(Rows([{"topic": topic, "nouns": lemmas}]), as_json)


@topic_app.command("remove")
def remove_topic(corpus: CorpusArgument, topic: TopicArgument, as_json: JsonOption = False) -> None:
    """Let a topic's nouns be aspects of their own again."""
    warehouse().remove_topic(corpus, topic)
    show(Rows([{"removed": topic}]), as_json)
