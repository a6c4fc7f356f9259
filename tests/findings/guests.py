"""Reviews in which the cost of each complaint, and the date of each change, is known."""

import random

PLAIN = ["We stayed two nights.", "We came by train.", "I booked in spring.", "Our friends live nearby."]
SAID = {
    "The staff were rude.": (0.2, -1.5),
    "The bed was uncomfortable.": (0.3, -0.5),
    "The parking was expensive.": (0.3, 0),
    "The breakfast was delicious.": (0.4, 0.5),
}
LIFT = ["The elevator was broken.", "A broken elevator, again.", "The elevator did not work.", "Terrible elevator."]


def guests(count, months=range(1, 7), seed=0, item="Alpha", level=3.8, **columns):
    """Spread evenly over these months of 2024."""
    rng = random.Random(seed)
    records = []
    for number in range(count):
        said = [sentence for sentence, (share, _) in SAID.items() if rng.random() < share]
        stars = level + sum(SAID[sentence][1] for sentence in said) + rng.uniform(-0.6, 0.6)
        records.append(
            {
                "text": " ".join([*said, *rng.sample(PLAIN, rng.randint(1, 3))]),
                "rating": round(min(5, max(1, stars)), 1),
                "date": f"2024-{months[number % len(months)]:02}-{rng.randint(1, 28):02}",
                "item": item,
                "author": f"guest {seed} {number}",
                **columns,
            }
        )
    return records


def saying(sentences, records):
    return [
        record | {"text": f"{record['text']} {sentences[number % len(sentences)]}"}
        for number, record in enumerate(records)
    ]


def load(warehouse, records, corpus="stays"):
    warehouse.ingest(records, corpus, language="en", index=False)
