"""Blocks and documents only make counting quicker, and the plans that we steer read few rows."""

import random

import pytest

from sentidb.store.token_checking import token_problems
from tests.questions.stays import english

SUM = "select sentidb_store.sum_blocks(sentidb_store.corpus_id_of(%s), 10)"
BLOCKS = "select review_ids from sentidb_store.blocks where corpus_id = sentidb_store.corpus_id_of(%s)"
COUNTED = """
    select lemma, pos, tf_negative as tokens, df_negative as documents, sentences_negative as sentences,
        negated_negative as negated
    from slice_word_stats(%(corpus)s, slice(review_ids => %(ids)s::bigint[])) where tf_negative > 0 order by 1, 2
"""
UNUSED = """
    select from sentidb_store.count_words(%(ids)s::bigint[])
    where sentences_positive + sentences_negative + sentences_other = 0
"""
FROM_TOKENS = """
    select lemma, pos, count(*) as tokens, count(distinct review_id) as documents,
        count(distinct (review_id, sentence_no)) as sentences, count(*) filter (where negated) as negated
    from tokens join reviews using (corpus, review_id)
    where corpus = %(corpus)s and label = 'negative' and review_id = any(%(ids)s::bigint[]) group by 1, 2 order by 1, 2
"""


def load_in_blocks(warehouse, corpus):
    warehouse.ingest(list(english()), corpus=corpus, language="en", index=False)
    warehouse.sql(SUM, [corpus])
    return [row["review_ids"] for row in warehouse.sql(BLOCKS, [corpus])]


def problems(warehouse, corpus):
    return " ".join(row["problem"] for row in warehouse.check(corpus)["problems"])


def test_any_reviews_count_the_same_from_blocks_as_from_tokens(stays):
    blocks = load_in_blocks(stays, "summed")
    chance = random.Random(1)
    for _ in range(5):
        # Of each block none, a few, all but a few, or all.
        ids = [each for block in blocks for each in chance.sample(block, chance.choice([0, 0, 3, 7, 9, 10]))]
        asked = {"corpus": "summed", "ids": ids}
        assert stays.sql(COUNTED, asked) == stays.sql(FROM_TOKENS, asked)
        assert not stays.sql(UNUSED, asked)


def test_a_deletion_drops_the_blocks_of_its_reviews(stays):
    assert len(load_in_blocks(stays, "shrinking")) == 14
    stays.delete("shrinking", author="guest 4")
    assert len(stays.sql(BLOCKS, ["shrinking"])) == 13
    stays.sql(SUM, ["shrinking"])
    summed = [each for row in stays.sql(BLOCKS, ["shrinking"]) for each in row["review_ids"]]
    assert len(summed) == len(set(summed)) == 140
    assert not problems(stays, "shrinking")


def test_check_finds_a_wrong_block_and_a_wrong_document(stays):
    load_in_blocks(stays, "damaged")
    damage = "update sentidb_store.{} where corpus_id = sentidb_store.corpus_id_of('damaged')"
    stays.sql(damage.format("blocks set tokens[1] = 99"))
    assert "blocks" in problems(stays, "damaged")
    stays.sql(damage.format("documents set word_ids = word_ids[2:]"))
    assert "those of their sentences" in problems(stays, "damaged")


@pytest.mark.parametrize(
    "change",
    [
        "documents set counts[1] = counts[1] + (1::bigint << 42)",
        "documents set counts[1] = counts[1] + (1 << 21)",
        "documents set counts[1] = counts[1] + 1",
        "documents set word_ids[1] = word_ids[1] + 1",
        "documents set word_ids = '{}'",
        "documents set word_ids = 1000000 || word_ids, counts = 0::bigint || counts",
        "documents set word_ids[1] = null",
        "documents set counts[1] = null",
        "sentences set word_ids[1] = null",
        "sentences set packed_terms = '\\x00'",
        "documents set language = 'de'",
        "documents set sign = null",
        "documents set tokens = tokens + 1",
        "sentences set negated_at = null",
        "sentences set word_ids[1] = word_ids[2]",
    ],
)
def test_check_finds_any_difference_between_documents_and_tokens(stays, change):
    if not stays.sql("select from corpora where corpus = 'one'"):
        stays.ingest([{"text": "The bed was not a good bed. A bed!", "rating": 1}], "one", language="en", index=False)
    with stays.database.connection() as connection, connection.transaction(force_rollback=True):
        ids = [row[0] for row in connection.execute("select review_id from sentidb.reviews where corpus = 'one'")]
        assert not token_problems(connection, [ids])
        connection.execute(f"update sentidb_store.{change} where review_id = %s", ids)
        assert token_problems(connection, [ids])["reviews whose words differ from those of their sentences"] == 1


def test_a_review_with_liked_and_disliked_parts_is_a_document_for_each(stays):
    parts = [{"liked": "Good bed, good food. Not a bad bed.", "disliked": "The bed was not cheap.", "rating": 3}]
    stays.ingest(parts, corpus="parts", language="en", index=False)
    (bed,) = stays.sql("select * from slice_word_stats('parts', slice(min_stars => 1)) where lemma = 'bed'")
    assert [bed[name] for name in ("df", "tf_positive", "sentences_positive", "tf_negative")] == [2, 2, 2, 1]
    assert not problems(stays, "parts")


def test_aspects_are_the_same_from_blocks_as_from_reviews(stays):
    def answers():
        return [
            ask("aspected", count=count, **within)
            for ask in (stays.aspects, stays.compare_aspects)
            for count in (1, 2, 50)
            for within in ({"label": "negative"}, {"since": "2024-03"}, {"item": "Harbour"})
        ]

    load_in_blocks(stays, "aspected")
    for topic in ([], ["room", "rude"]):
        if topic:
            stays.set_topic("aspected", "comfort", topic)
        stays.sql(SUM, ["aspected"])
        from_blocks = answers()
        stays.sql("delete from sentidb_store.blocks where corpus_id = sentidb_store.corpus_id_of('aspected')")
        assert from_blocks == answers()
        assert from_blocks[0] == from_blocks[6][:1]


def test_an_aspect_that_is_seldom_in_each_block_can_lead(stays):
    texts = ["The pool was nice. The bed was fine."] * 10 + ["The garden was nice."] * 3 + ["Never again."] * 7
    reviews = [{"text": text, "rating": 5, "author": f"guest {n}"} for n, text in enumerate(texts + texts[10:] * 3)]
    stays.ingest(reviews, corpus="spread", language="en", index=False)
    stays.sql(SUM, ["spread"])
    assert [(row["aspect"], row["mentions"]) for row in stays.aspects("spread", count=1)] == [("garden", 12)]
    stays.sql("update sentidb_store.blocks set mentions[1] = 2 where corpus_id = sentidb_store.corpus_id_of('spread')")
    assert "blocks" in problems(stays, "spread")


def test_opinions_count_the_same_in_lots(stays):
    """Ids that name no review make the list long enough to be split, with the real ones on both sides of a cut."""
    corpus = "sentidb_store.corpus_id_of('stays')"
    query = (
        f"select * from sentidb_store.aspect_counts({corpus}, {{}} sentidb_store.slice_reviews({corpus}, null), null)"
    )
    few = stays.sql(query.format("") + " order by 1")
    assert few
    assert stays.sql(query.format("array(select generate_series(-1950, -1)::bigint) ||") + " order by 1") == few
