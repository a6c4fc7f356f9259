import random


def test_a_long_review_reads_the_same_from_its_pieces(warehouse):
    rng = random.Random(0)
    said = [
        rng.choice(["The café was lovely 😀.", "Our bed was dirty.", "The staff were very rude!"]) for _ in range(900)
    ]
    text = " ".join(said)
    warehouse.ingest([{"title": "Nice view", "text": text, "rating": 3}], "c", language="en", index=False)
    assert [row["text"] for row in warehouse.sql("select text from sentences order by sentence_no")][1:] == said
    opinions = warehouse.sql("select * from opinions where not in_title")
    assert {row["target"] for row in opinions} == {"bed", "café", "staff"}
    assert all(row["text"] == text[row["clause_start"] : row["clause_end"]] for row in opinions)
    warehouse.sql("update sentidb_store.text_pieces set text = 'damaged' where piece_no = 9")
    assert "pieces of long reviews" in warehouse.check()["problems"][0]["problem"]
    warehouse.reanalyse("c")
    assert warehouse.check()["ok"]
    warehouse.delete("c", everything=True)
    assert not warehouse.sql("table sentidb_store.text_pieces")
