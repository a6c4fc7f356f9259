import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.dumps.values.language import detect_language
from tests.dumps.reading import read


@pytest.mark.parametrize("fallback", ["en", "de"])
@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Works great", "en"),
        ("Not good", "en"),
        ("The Schnitzel at the Hofbräuhaus was not worth the wait.", "en"),
        ("Sehr gut", "de"),
        ("Das Team war super.", "de"),
        ("Der Touchscreen funktioniert gut.", "de"),
        ("Tolles Display\x1a und ein guter Akku\x85", "de"),
        ("La chambre était propre et le personnel très aimable.", "fr"),
        ("La habitación estaba sucia y el desayuno era malo.", "es"),
        ("Jeg er glad for at have købt den, og den er god til at holde kaffen varm i mange timer.", "da"),
        ("De kamer was schoon en het ontbijt was goed.", "nl"),
        ("Ottimo prodotto", "it"),
        ("Отличный чайник", "ru"),
        ("とても良い商品です", "ja"),
    ],
)
def test_a_clear_text_shows_its_language(text, language, fallback):
    assert detect_language(text, fallback) == language


@pytest.mark.parametrize("fallback", ["en", "de"])
@pytest.mark.parametrize("text", ["", "Super", "Top!", "ok", "👍👍", "5/5", "Rowenta DZ 9080", "Casa Del Mar"])
def test_a_text_too_short_to_tell_takes_the_fallback(text, fallback):
    assert detect_language(text, fallback) == fallback


def test_short_texts_take_the_main_language_of_the_whole_file():
    english, german = "This is not what I had hoped for.", "Ich bin damit leider nicht zufrieden."
    records = [{"text": text} for text in ["Top", *[english] * 350, *[german] * 700]]
    reading = read(records)
    assert reading.described["language"] == "de"
    assert reading.field("language")[:2] == ["de", "en"]
    assert set(read(records, language="EN").field("language")) == {"en"}


@given(st.text(st.characters()))
def test_any_text_gets_a_code(text):
    assert detect_language(text, "en").isalpha()
