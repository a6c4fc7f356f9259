"""Model-written hotel reviews with known facts.

At the Harbour, breakfast was good in the first quarter of 2024 and bad in the second, and only the Harbour
has a terrace. "High" is good of quality and bad of price. The Adler's guests write German.
"""

from itertools import count, product

GOOD = ["The staff were friendly.", "The room was clean.", "The quality was high.", "We had a great view."]
BAD = ["The staff were rude.", "The room was dirty.", "The price was high.", "The bed was not comfortable."]
GUT = ["Das Personal war freundlich.", "Wir hatten ein sauberes Zimmer.", "Es gab ein leckeres Frühstück."]
SCHLECHT = [
    "Das Personal war unfreundlich.",
    "Wir hatten ein schmutziges Zimmer.",
    "Es gab ein schlechtes Frühstück.",
]


def english():
    number = count()
    for item, month, turn in product(["Harbour", "Station", "Park"], range(1, 7), range(8)):
        happy = turn < 4
        sentences = (GOOD if happy else BAD) * 2
        text = sentences[turn % 4 : turn % 4 + 2]
        if turn % 2:
            worse = item == "Harbour" and month > 3
            text.append("The breakfast was terrible." if worse else "The breakfast was delicious.")
        if item == "Harbour" and turn % 4 == 0:
            text.append("We sat on the terrace.")
        if turn in (0, 1, 4, 5):
            text.append("We knew the price." if happy else "We expected quality.")
        if turn == 6:
            text.append("We asked at the front desk about other rooms.")
        yield {
            "text": " ".join(text),
            "rating": [5, 5, 4, 4, 1, 2, 1, 3][turn],
            "item": item,
            "author": f"guest {next(number)}",
            "date": f"2024-{month:02}-{1 + 4 * turn:02}",
            "trip": "business" if turn % 3 else "family",
        }


def german():
    for month, turn in product(range(1, 7), range(6)):
        yield {
            "text": " ".join(((GUT if turn < 3 else SCHLECHT) * 2)[turn % 3 : turn % 3 + 2]),
            "rating": 5 if turn < 3 else 1,
            "item": "Adler",
            "author": f"Gast {month} {turn}",
            "date": f"2024-{month:02}-{1 + 4 * turn:02}",
            "trip": "family",
        }


def load(warehouse, corpus="stays"):
    warehouse.ingest(list(english()), corpus=corpus, language="en")
    warehouse.ingest(list(german()), corpus=corpus, language="de")
