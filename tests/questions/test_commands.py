import pytest


@pytest.fixture
def cli(stays, command_on):
    return command_on(stays)


def test_words_in_a_terminal(cli):
    lines = cli("words", "stays", "-n", 2, "--pos", "ADJ").stdout.splitlines()
    assert [line for line in lines if line.startswith("Most")] == [
        f"Most {side} ({language})" for language in ("en", "de") for side in ("positive", "negative")
    ]


def test_word_in_a_terminal_and_as_json(cli):
    assert "The price was high." in cli("word", "stays", "HIGH").stdout
    report = cli.json("word", "stays", "rooms", "--item", "Park", "--where", "trip=family")
    assert report["lemma"] == "room"
    assert {quote["item"] for quote in report["quotes"]} == {"Park"}


def test_the_three_questions(cli):
    now = ["--item", "Harbour", "--period", "2024-Q2"]
    assert cli.json("compare", "stays", *now, "--previous", "--aspects")[0]["aspect"] == "breakfast"
    apart = cli.json("compare", "stays", "--item", "Harbour", "--against-item", "Park", "--pos", "noun")
    assert apart[0]["lemma"] == "terrace"
    assert "breakfast was terrible" in cli("quotes", "stays", "breakfast", *now, "--opinion", "criticism").stdout


@pytest.mark.parametrize(
    ("command", "shows"),
    [
        (["trend", "stays", "terrace", "--by", "quarter"], "2024-04-01"),
        (["aspects", "stays", "--csv"], "not comfortable"),
        (["flips", "stays"], "quality"),
        (["phrases", "stays", "--min-words", 3, "--language", "de"], "Personal war freundlich"),
        (["items", "stays"], "Adler"),
        (["differences", "stays", "stays", "--csv"], "strength"),
    ],
)
def test_the_other_questions(cli, command, shows):
    assert shows in cli(*command).stdout


def test_an_empty_slice_and_a_sample_are_explained(cli):
    assert "No review is in the slice" in cli("words", "stays", "--period", "1999").stderr
    assert 'nearest: "Harbour"' in cli.fails("words", "stays", "--item", "Harbor")
    assert "40 of them" in cli("aspects", "stays", "--since", "2024-03", "--sample", 40).stderr
    assert "KEY=VALUE" in cli.fails("words", "stays", "--where", "trip")


def test_topics(cli, stays):
    stays.ingest([{"text": "The pools were warm.", "rating": 5}], corpus="spa", language="en")
    cli("topic", "set", "spa", "water", "pools", "Schwimmbad")
    (topic,) = cli.json("topic", "list", "spa")
    assert topic == {"topic": "water", "nouns": ["pool", "schwimmbad"], "unmatched": ["schwimmbad"]}
    cli("topic", "remove", "spa", "water")
    assert stays.topics("spa") == []


def test_output_is_utf_8_in_any_locale(cli):
    cli.environment["PYTHONIOENCODING"] = "ascii"
    assert "frühstück" in [row["aspect"] for row in cli.json("aspects", "stays")]
