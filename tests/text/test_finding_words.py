"""Any inflection gives the same word, in every question."""

TEXTS = [
    *["Die Updates sind gut. Es gibt keine Probleme mit der Qualität."] * 3,
    *["Das Update ist eine gute Sache und sieht gut aus."] * 3,
    "Das Gute ist, dass man das Problem nicht sieht.",
    *["The only problem is that we could not find the light switch in the room."] * 5,
]


def test_all_forms_of_a_word_find_the_same(warehouse):
    rows = [{"text": f"{text} ({number})", "rating": 5, "date": "2025-01-05"} for number, text in enumerate(TEXTS)]
    warehouse.ingest(rows, corpus="apps")
    for lemma, sentences, forms in [
        ("update", 6, ["Update", "Updates", "UPDATES"]),
        ("gut", 7, ["gut", "gute", "Gute", "besser"]),
        ("qualität", 3, ["Qualität", "Qualitaet", "Qualitäten"]),
    ]:
        for form in forms:
            assert warehouse.lemma("apps", form) == lemma
            assert warehouse.search("apps", form)["sentences"] == sentences
            assert sum(row["mentions"] for row in warehouse.trend("apps", form)) == sentences

    assert [row["language"] for row in warehouse.word_scores("apps", "Probleme")] == ["de"]
    assert [row["language"] for row in warehouse.word_scores("apps", "problem")] == ["en", "de"]
    assert warehouse.lemma("apps", "sieht") == "sehen"
    assert warehouse.search("apps", '"sieht gut aus"')["sentences"] == 3
