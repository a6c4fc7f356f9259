def test_the_encoder_joins_translations_that_no_list_has(inn):
    inn.load(*["The horse was terrible."] * 3)
    inn.load(*["Das Pferd war schlecht."] * 2, language="de")
    assert inn.warehouse.suggest_topics(inn.name) == []
    assert [row["members"] for row in inn.warehouse.suggest_topics(inn.name, encoder=True)] == [["horse", "pferd"]]
