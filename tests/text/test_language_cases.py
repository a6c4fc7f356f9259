import pytest

from tests.text.reading import CASES, sentences, tokens


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_case(case):
    """`pairs` and `other_pairs` together are all of a text's pairs."""
    found = tokens(case["text"], case["language"])
    negated = {token.lemma for token in found if token.negated}
    plain = {token.lemma for token in found if not token.negated}
    assert set(case.get("negated", [])) <= negated - plain, found
    assert set(case.get("plain", [])) <= plain - negated, found
    assert not set(case.get("absent", [])) & (negated | plain), found
    pairs = {(token.lemma, token.noun) for token in found if token.noun}
    assert pairs == set(map(tuple, case.get("pairs", []) + case.get("other_pairs", []))), found
    if "sentences" in case:
        assert len(sentences(case["text"], case["language"])) == case["sentences"]


@pytest.mark.parametrize(
    ("language", "text", "form", "pos"),
    [
        ("en", "GREAT HOTEL IN PARIS", "HOTEL", "NOUN"),
        ("en", "GREAT HOTEL IN PARIS", "PARIS", "PROPN"),
        ("en", "Wonderful Service At The Marriott", "Service", "NOUN"),
        ("en", "Wonderful Service At The Marriott", "Marriott", "PROPN"),
        ("en", "Best Hotel In New York", "York", "PROPN"),
        ("en", "Breakfast was served by Maria.", "Breakfast", "NOUN"),
        ("en", "Breakfast was served by Maria.", "Maria", "PROPN"),
        ("en", "We walked to Union Square.", "Square", "PROPN"),
        ("en", "Wow!!!", "!!!", "PUNCT"),
        ("de", "Wahnsinn!!!", "!!!", "PUNCT"),
        ("de", "Der Preis ist hoch.", "hoch", "ADJ"),
        ("de", "DER AKKU IST SCHROTT", "AKKU", "NOUN"),
        ("de", "DAS HOTEL LIEGT IN BERLIN", "BERLIN", "PROPN"),
    ],
)
def test_word_class(language, text, form, pos):
    assert [token.pos for token in tokens(text, language) if token.form == form] == [pos]


@pytest.mark.parametrize(
    ("tag", "smileys"),
    [
        ("SMILEY_POSITIVE", ":) :-) ;) :D =) xD <3 ^^ 😍 👍🏽 ❤"),
        ("SMILEY_NEGATIVE", ":( :-( :'( :/ </3 -_- 😡 👎 💔"),
        ("SYM", "🏨 🇩🇪"),
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_smileys(language, tag, smileys):
    found = [(token.form, token.pos, token.tag) for token in tokens(smileys, language)]
    assert found == [(smiley, "SYM", tag) for smiley in smileys.split()]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "It was great for children."),
        ("en", "We saw the room. Dirty."),
        ("en", "We saw the room but it was dirty."),
        ("de", "Ich bin zufrieden mit dem Telefon."),
    ],
)
def test_an_adjective_without_a_noun_in_its_clause_stays_single(language, text):
    assert [token.noun for token in tokens(text, language) if token.pos == "ADJ"] == [None]
