"""Stored voices only make questions quicker: the answers are those of judging each opinion when it is asked for."""

import random
from functools import partial

import pytest

from sentidb.ingest.opinions import voices
from tests.questions.stays import english

BLOCKS = """
    select review_ids from sentidb_store.voice_blocks
    where corpus_id = sentidb_store.corpus_id_of(%s) and judged_by = sentidb_store.judgement_digest(corpus_id)
"""
STORED = """
    select list, aspect_id, expression_id, array_agg(no order by no) as said_in
    from sentidb_store.voices(sentidb_store.corpus_id_of(%(corpus)s), %(ids)s::bigint[], %(lists)s),
        unnest(said_in) as no
    group by 1, 2, 3 order by 1, 2, 3
"""
LIVE = STORED.replace("store.voices", "store.live_voices").replace("%(lists)s", "%(ids)s::bigint[], %(lists)s, null")
LISTS = ["praised", "criticised", "both", "praise", "criticism", "complaint", "unnamed"]
FROM_OPINIONS = """
    select aspect, count(distinct review_id) filter (where polarity > 0) as praised,
        count(distinct review_id) filter (where polarity < 0) as criticised, count(distinct review_id) as reviews
    from opinions where corpus = %s and aspect is not null group by 1 order by 1
"""
ADD_TOPIC = """
    insert into sentidb_store.topic_nouns (corpus_id, topic, noun) select sentidb_store.corpus_id_of(%s), %s, %s
"""
FROM_VOICES = "select aspect, praised, criticised, reviews from aspects(%s, top => null) where reviews > 0 order by 1"


@pytest.fixture
def corpus(stays, request, monkeypatch):
    """Blocks of 40 reviews, from 10 on."""
    monkeypatch.setattr(voices, "BLOCK_REVIEWS", 40)
    monkeypatch.setattr(voices, "FEWEST_REVIEWS", 10)
    name = request.node.name[-40:]
    mixed = {"text": "The room was clean. The room was dirty, and the room was dirty. Terrible!", "rating": 2}
    stays.ingest([*english(), mixed], corpus=name, language="en", index=False)
    return name


def blocks(warehouse, corpus):
    return [row["review_ids"] for row in warehouse.sql(BLOCKS, [corpus])]


def listed(warehouse, corpus):
    return sorted(each for block in blocks(warehouse, corpus) for each in block)


def review_ids(warehouse, corpus):
    return [row["review_id"] for row in warehouse.sql("select review_id from reviews where corpus = %s", [corpus])]


def problems(warehouse, corpus):
    return " ".join(row["problem"] for row in warehouse.check(corpus)["problems"])


def test_any_reviews_have_the_same_voices_stored_as_judged(stays, corpus):
    stays.set_topic(corpus, "hygiene", ["dirty", "bed"])
    chance, seen = random.Random(1), set()
    for _ in range(6):
        # Of each block none, too few to read it, some, or all.
        parts = (
            chance.sample(block, round(len(block) * chance.choice([0, 0.03, 0.5, 1])))
            for block in blocks(stays, corpus)
        )
        asked = {"corpus": corpus, "ids": sorted(each for part in parts for each in part), "lists": LISTS}
        rows = stays.sql(STORED, asked)
        assert rows == stays.sql(LIVE, asked)
        seen |= {row["list"] for row in rows}
    assert seen == set(LISTS)


def test_questions_have_the_same_answers_without_blocks(stays, corpus):
    questions = [
        partial(stays.aspects, corpus),
        partial(stays.compare_aspects, corpus, label="negative"),
        partial(stays.emerging, corpus, field="stars"),
        partial(stays.trend, corpus, "room", opinion="criticism"),
        lambda: [(row["aspect"], row["complaints"], round(row["stars_lost_low"], 6)) for row in stays.drivers(corpus)],
    ]
    assert blocks(stays, corpus)
    answers = [list(ask()) for ask in questions]
    stays.sql("delete from sentidb_store.voice_blocks")
    assert all(answers)
    assert [list(ask()) for ask in questions] == answers


def test_voices_follow_the_lexicon_loads_and_deletions(stays, corpus):
    more = [{"text": f"The lift was broken for {days} days.", "rating": 1} for days in range(12)]
    changes = [
        partial(stays.lexicon.recompute, corpus),
        partial(stays.lexicon.override, corpus, "clean", -0.8),
        partial(stays.ingest, more, corpus=corpus, language="en", index=False),
        partial(stays.delete, corpus, author="guest 4"),
    ]
    for change in changes:
        change()
        assert listed(stays, corpus) == sorted(review_ids(stays, corpus))
        assert stays.sql(FROM_VOICES, [corpus]) == stays.sql(FROM_OPINIONS, [corpus])
    assert not problems(stays, corpus)


def test_blocks_that_other_topics_judged_are_not_read(stays, corpus):
    stays.sql(ADD_TOPIC, [corpus, "place", "room"])
    assert not blocks(stays, corpus)
    assert {row["aspect"] for row in stays.sql(FROM_VOICES, [corpus])} & {"place", "room"} == {"place"}


def test_blocks_are_not_kept_if_a_topic_came_while_they_were_made(stays, corpus, monkeypatch):
    (corpus_id,) = stays.sql("select sentidb_store.corpus_id_of(%s)", [corpus])[0].values()
    stays.sql("delete from sentidb_store.voice_blocks where corpus_id = %s", [corpus_id])
    with stays.database.connection() as connection, monkeypatch.context() as patch:
        cursor = connection.cursor

        def cursor_after_a_topic(name="", **options):
            if name:
                stays.sql(ADD_TOPIC, [corpus, "place", "room"])
            return cursor(name, **options)

        patch.setattr(connection, "cursor", cursor_after_a_topic)
        voices.list_voices(connection, corpus_id)
    stays.remove_topic(corpus, "place")
    assert stays.sql(FROM_VOICES, [corpus]) == stays.sql(FROM_OPINIONS, [corpus])


def test_a_title_that_turns_out_to_be_the_sites_leaves_the_voices(stays, corpus):
    def load(numbers):
        reviews = [{"title": "Wonderful sauna", "text": f"We stayed {number} days.", "rating": 5} for number in numbers]
        stays.ingest(reviews, corpus=corpus, language="en", index=False)
        return "sauna" in {row["aspect"] for row in stays.sql(FROM_VOICES, [corpus])}

    assert load(range(12))
    assert not load(range(12, 20))


def test_check_finds_wrong_voices(stays, corpus):
    stays.sql("update sentidb_store.voice_lists set aspect_ids = array(select unnest(aspect_ids) + 1)")
    assert "stored voices" in problems(stays, corpus)
