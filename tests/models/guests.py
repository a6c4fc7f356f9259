"""Generated reviews in which the stars set how likely each sentence is to be praise."""

import random

from tests.lexicons.stays import import_base

METHODS = ["ngram", "sentence-features", "rmi", "pmi", "dictionary"]
MODELS = [(method, "binary") for method in METHODS] + [
    (method, task) for method in METHODS[:2] for task in ("three", "stars")
]
PRAISE_SHARE = {1: 0.0, 2: 0.2, 3: 0.5, 4: 0.8, 5: 1.0}

NOUNS = {
    "en": ["room", "bed", "breakfast", "view", "pool", "lobby", "bathroom", "garden"],
    "de": ["Zimmer", "Bett", "Frühstück", "Bad", "Hotel", "Essen", "Personal", "Restaurant"],
}
GOOD = {"en": ["wonderful", "clean", "lovely", "excellent"], "de": ["wunderbar", "sauber", "schön", "gemütlich"]}
BAD = {"en": ["dirty", "awful", "horrible", "noisy"], "de": ["schmutzig", "schrecklich", "furchtbar", "laut"]}
PLAIN = {
    "en": ["The {n} was {a}.", "Our {n} was really {a}!", "We found the {n} very {a}."],
    "de": ["Das {n} war {a}.", "Unser {n} war wirklich {a}!", "Wir fanden das {n} sehr {a}."],
}
NEGATED = {"en": "The {n} was not {a}.", "de": "Das {n} war nicht {a}."}


def sentence(rng, language, praise):
    negated = rng.random() < 0.15
    frame = NEGATED[language] if negated else rng.choice(PLAIN[language])
    adjectives = GOOD if praise != negated else BAD
    return frame.format(n=rng.choice(NOUNS[language]), a=rng.choice(adjectives[language]))


def reviews(count, seed=0, language="en", stars=(1, 2, 3, 4, 5), sentences=6):
    """The ratings go round `stars`, where None is an unrated review."""
    rng = random.Random(seed)
    made = []
    for number in range(count):
        rating = stars[number % len(stars)]
        share = PRAISE_SHARE[rating or rng.choice([1, 5])]
        title, *said = (sentence(rng, language, rng.random() < share) for _ in range(sentences + 1))
        title = title if number % 2 and sentences > 1 else None
        made.append({"id": f"{seed}-{number}", "rating": rating, "title": title, "text": " ".join(said)})
    return made


def load(warehouse, corpus, records, language="en", **reading):
    warehouse.ingest(records, corpus, language=language, index=False, **reading)


def import_bases(warehouse):
    """A base lexicon for each language, named by its code."""
    for language in GOOD:
        sides = (GOOD[language], 0.5), (BAD[language], -0.5)
        lines = "".join(f"{word},ADJ,{polarity}\n" for words, polarity in sides for word in words)
        import_base(warehouse, language, f"word,pos,polarity\n{lines}", language=language)


def predictions(warehouse, corpus, method="ngram", task="binary"):
    """What the current model says of each review, by the review's own id."""
    rows = warehouse.sql(
        "select r.external_id, p.label, p.stars, p.score, p.probability"
        " from predictions as p join reviews as r using (corpus, review_id)"
        " where corpus = %s and method = %s and task = %s",
        [corpus, method, task],
    )
    return {row.pop("external_id"): row for row in rows}


def rated(warehouse, corpus, task="binary"):
    """Review ids and their classes, as an estimator takes them."""
    rows = warehouse.sql(
        "select review_id, label, stars::integer from reviews"
        " where corpus = %s and (label <> 'neutral' or label is not null and %s) order by review_id",
        [corpus, task != "binary"],
    )
    return [row["review_id"] for row in rows], [row["stars" if task == "stars" else "label"] for row in rows]
