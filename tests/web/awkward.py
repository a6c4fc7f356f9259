"""Model-written corpora on which a page could mislead, overflow or come to a dead end."""

from tests.questions import stays

LONG_ITEMS = [
    "Grand Hotel and Conference Centre at the Old Harbour of Amsterdam, a Member of the Waterfront Collection",
    "Donaudampfschifffahrtsgesellschaftskapitänsunterkunft",
]
COMPOUND = "Frühstücksbuffetnachfüllgeschwindigkeitsüberwachung"


def numbered(reviews):
    return [review | {"author": f"writer {number}"} for number, review in enumerate(reviews)]


def long_names():
    for item, (word, rating) in zip(LONG_ITEMS, [("schlecht", 1), ("hervorragend", 5)], strict=True):
        review = {"text": f"Die {COMPOUND} war {word}.", "rating": rating, "item": item, "date": "2024-03-05"}
        yield from [review] * 20


def app():
    """Five months and two old reviews. Sign-in breaks in the last month, and costs stars. "Top" is in two languages."""
    for month in range(1, 6):
        for turn in range(40):
            broken = month == 5 and turn % 2
            said = ["The login is broken."] if broken else []
            said += ["The design is beautiful."] * (turn % 3 > 0) + ["The maps are helpful."] * (turn % 5 == 0)
            text = " ".join(said) or "I use it on the train."
            rating = 1 + turn % 4 // 2 if broken else 4 + turn % 3 // 2
            yield {
                "text": text,
                "rating": rating,
                "date": f"2024-0{month}-{1 + turn // 2:02}",
                "version": f"1.{month}.0",
            }
    yield from ({"text": "The design is ugly.", "rating": 2, "date": f"{year}-06-01"} for year in (2016, 2019))


def load(warehouse):
    english = list(stays.english())
    without_rating = [{name: value for name, value in review.items() if name != "rating"} for review in english[:24]]
    french = [{"text": "La chambre était très sale et le personnel ne nous a pas aidés du tout.", "rating": 1}] * 3
    for corpus, reviews, language in [
        ("app", app(), "en"),
        ("long", long_names(), "de"),
        ("no ratings", without_rating, "en"),
        ("happy", [review for review in english[:24] if review["rating"] > 3], "en"),
        ("french", french, None),
    ]:
        warehouse.ingest(numbered(reviews), corpus=corpus, language=language, index=False)
