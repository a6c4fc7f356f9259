import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentidb import SentidbError
from sentidb.languages import LANGUAGES
from sentidb.topics.listed import listed_in

ENGLISH = [
    "The wifi was terrible.",
    "The internet was terrible.",
    "The lounge was crowded.",
    "The lounge was overcrowded.",
    "The staff were friendly.",
]


def test_members_may_be_phrases_and_expressions(inn):
    inn.load(
        "The lounge was crowded. There were no seats.",
        "There were no seats.",
        "The seats were comfortable.",
        "The water was dirty. The front desk was rude.",
        "The towel was dirty.",
        "The rooftop pool was crowded.",
    )
    assert inn.warehouse.set_topic(inn.name, "Crowding", ["crowded", "No  Seats"]) == ["crowded", "no seat"]
    inn.warehouse.set_topic(inn.name, "swimming", ["pools", "dirty water"])
    inn.warehouse.set_topic(inn.name, "service", ["front desk", "rude"])
    aspects = inn.aspects()
    assert {name: (row["praised"], row["criticised"]) for name, row in aspects.items()} == {
        "crowding": (0, 3),
        "lounge": (0, 1),
        "seat": (1, 2),
        "swimming": (0, 2),
        "water": (0, 1),
        "towel": (0, 1),
        "service": (0, 1),
    }
    assert (aspects["crowding"]["mentions"], aspects["service"]["mentions"]) == (4, 1)
    assert len(inn.warehouse.quotes(inn.name, "crowding", opinion="criticism")) == 4


def test_a_member_that_matches_nothing_is_reported(inn, new_inn, command_on):
    new_inn().load("The sauna was dirty.")
    inn.load("The wifi was slow.", "We saw the router.")
    members = ["wifi", "router", "sauna", "slow", "dirty", "slow router", "wiffi"]
    done = command_on(inn.warehouse)("topic", "set", inn.name, "net", *members)
    assert "dirty, sauna, slow router, wiffi" in done.stderr
    assert inn.warehouse.topics(inn.name)[0]["unmatched"] == ["dirty", "sauna", "slow router", "wiffi"]


def test_a_topic_keeps_the_quotes_of_the_word_that_it_is_named_after(inn):
    texts = ["The room was clean.", "They clean it daily.", "The housekeeping was poor."]
    inn.load(*texts)
    inn.warehouse.set_topic(inn.name, "clean", ["housekeeping"])
    assert {row["text"] for row in inn.warehouse.quotes(inn.name, "clean")} == set(texts)


def test_suggestions_join_languages_and_are_applied_once(inn):
    inn.load(*ENGLISH * 3)
    inn.load(*["Das WLAN war schlecht."] * 2, language="de")
    suggested = {row["topic"]: row for row in inn.warehouse.suggest_topics(inn.name)}
    assert {topic: set(row["members"]) for topic, row in suggested.items()} == {
        "wifi": {"wifi", "internet", "wlan"},
        "crowding": {"crowded", "overcrowded"},
    }
    assert (suggested["wifi"]["criticised"], "terrible" in suggested["wifi"]["quotes"][0]) == (8, True)
    assert inn.warehouse.topics(inn.name) == []

    inn.warehouse.set_topic(inn.name, "online", ["internet"])
    inn.warehouse.suggest_topics(inn.name, apply=True)
    assert {row["topic"]: row["nouns"] for row in inn.warehouse.topics(inn.name)} == {
        "online": ["internet", "wifi", "wlan"],
        "crowding": ["crowded", "overcrowded"],
    }
    assert inn.aspects()["online"]["criticised"] == 8
    assert inn.warehouse.suggest_topics(inn.name) == []


def test_names_that_no_list_has_are_grouped_by_their_use(inn):
    others = {
        "tent": "flimsy",
        "rope": "sturdy",
        "map": "useless",
        "hut": "cosy",
        "trail": "beautiful",
        "lake": "lovely",
    }
    texts = [f"The {noun} was {adjective}." for noun, adjective in others.items()]
    texts += [
        f"The {noun} was {said}." for noun in ("canoe", "kayak") for said in ("wobbly and unstable", "unreliable")
    ]
    inn.load(*texts * 30)
    assert [set(row["members"]) for row in inn.warehouse.suggest_topics(inn.name)] == [{"canoe", "kayak"}]


def test_too_little_to_suggest_from(inn, command_on):
    inn.load("We arrived on Monday.")
    assert inn.warehouse.suggest_topics(inn.name, apply=True) == []
    inn.load("The bed was lovely.")
    assert "No names" in command_on(inn.warehouse)("topic", "suggest", inn.name).stderr
    with pytest.raises(SentidbError, match="count"):
        inn.warehouse.suggest_topics(inn.name, count=0)


def test_the_table_leaves_out_names_that_another_member_matches(inn, command_on):
    inn.load(*["The wifi was slow.", "The internet was slow.", "The lobby wifi was slow."] * 4)
    assert "lobby wifi," not in command_on(inn.warehouse)("topic", "suggest", inn.name).stdout
    (suggested,) = inn.warehouse.suggest_topics(inn.name, apply=True)
    assert sorted(suggested["members"]) == ["internet", "lobby wifi", "wifi"]
    assert inn.aspects()["wifi"]["criticised"] == 12


def test_what_a_name_means_follows_from_the_rest_of_the_corpus(new_inn):
    def topics(*nouns):
        inn = new_inn()
        inn.load(*[f"The {noun} was terrible." for noun in nouns] * 2)
        return {frozenset(row["members"]) for row in inn.warehouse.suggest_topics(inn.name)}

    assert {"key", "lock"} in topics("key", "lock", "room", "pool")
    assert {"key", "keyboard"} in topics("key", "keyboard", "screen", "battery")


def test_general_names_join_the_thing_that_is_reviewed(inn):
    inn.load(*["This hammock is great.", "The product is great.", "The rope is weak.", "The item is bad."] * 10)
    (suggested,) = inn.warehouse.suggest_topics(inn.name)
    assert set(suggested["members"]) == {"hammock", "product", "item"}


@pytest.mark.parametrize(
    ("language", "name", "base"),
    [
        ("en", "rooftop pool", "pool"),
        ("en", "pool area", "pool"),
        ("en", "drink holder", None),
        ("de", "drehverschluss", "verschluss"),
        ("de", "verarbeitungsqualität", "verarbeitung"),
        ("de", "poolanlage", "pool"),
        ("de", "passform", None),
        ("de", "vorlage", None),
    ],
)
def test_the_base_of_a_compound(language, name, base):
    listed = listed_in(language)
    assert listed.base_of(name, listed.aspects) == base


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["pool", "bereich", "qualität", "ungs", "-", " ", "x"]), max_size=8).map("".join))
def test_a_base_is_a_shorter_part_of_its_name(name):
    listed = listed_in("de")
    base = listed.base_of(name, listed.aspects)
    assert base is None or (base in name and base != name and base in listed.aspects)


def test_every_language_lists_the_same_topics():
    assert len({frozenset(listed_in(language).titles) for language in LANGUAGES}) == 1
