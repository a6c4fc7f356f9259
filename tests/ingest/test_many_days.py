"""A source is exported day after day, while its reviews and the shape of its exports change."""

import random
import re
import uuid
from datetime import UTC, datetime, timedelta

import pytest

from sentidb import SentidbError
from tests import samples
from tests.dumps.reading import as_csv, as_json_lines

DAYS = 8
START = datetime(2024, 1, 1, tzinfo=UTC)
# Those that begin with "im_" say nothing.
NAMES = {
    "id": ["review_id", "reviewId"],
    "author": ["author", "reviewer"],
    "item": ["hotel_name", "product"],
    "date": ["date", "published", "im_d"],
    "rating": ["rating", "stars", "im_r"],
    "text": ["text", "body"],
}
DATE_FORMS = [
    datetime.isoformat,
    lambda moment: f"{moment + timedelta(hours=1):%Y-%m-%d %H:%M:%S}",
    lambda moment: f"{moment:%d/%m/%Y}",
    lambda moment: f"{moment:%B %d, %Y}",
    lambda moment: str(int(moment.timestamp())),
]


class Source:
    """`truth` holds what the exports so far have said of each review."""

    def __init__(self, rng):
        self.rng, self.now = rng, START
        self.ids = rng.choice(["uuid", "short", "none"])
        self.named = self.ids == "none" or rng.random() < 0.6
        self.names = {role: names[0] for role, names in NAMES.items()}
        self.hotels = ["North Inn", "South Inn"]
        self.date_form, self.top, self.changed_on = DATE_FORMS[0], 5, None
        self.extras, self.lost = set(), set()
        self.reviews, self.truth = [], {}

    def new_id(self):
        return str(uuid.UUID(int=self.rng.getrandbits(128))) if self.ids == "uuid" else f"R{self.rng.getrandbits(30)}"

    def append(self, count):
        rng = self.rng
        for place in range(count):
            self.now += timedelta(days=rng.randint(2, 4))
            # The first day on ten points shows them, as nothing else could.
            rating = self.top if place == 0 else rng.randint(1, self.top)
            self.reviews.append(
                {
                    "number": len(self.reviews),
                    "id": self.new_id(),
                    "author": f"guest{len(self.reviews)}" if self.named else "Anonymous",
                    "hotel": rng.randrange(2),
                    "date": self.now + timedelta(seconds=rng.randrange(3600, 80_000)),
                    "rating": rating,
                    "top": self.top,
                    "text": rng.choice(
                        ["Great!", f"{samples.sentence(rng)} We had room {len(self.reviews)} for a week."]
                    ),
                    "helpful": 0,
                }
            )

    def change(self):
        """One day's events. True if the day's export must be a whole one."""
        rng = self.rng
        event = rng.choice(["edit", "rerate", "rename", "column", "extra", "lose", "ids", "dates", "scale", "convert"])
        self.lost = set()
        review = rng.choice(self.reviews)
        review["helpful"] += 1
        if event == "edit" and (self.ids == "uuid" or (self.ids == "short" and self.named)):
            review["text"] += " Edit: they refunded us."
        elif event == "rerate":
            review["rating"] = rng.randint(1, review["top"])
        elif event == "rename" and self.ids != "none":
            self.hotels[0] += " & Spa"
        elif event == "column":
            role = rng.choice(list(NAMES))
            self.names[role] = rng.choice(NAMES[role])
        elif event == "extra":
            self.extras ^= {rng.choice(["title", "user_id", "helpful"] if self.named else ["title", "helpful"])}
        elif event == "lose":
            self.lost = {rng.choice(["rating", "rating" if self.changed_on else "date", "item"])}
        elif event == "ids" and self.named:
            for each in self.reviews:
                each["id"] = self.new_id()
        elif event == "dates":
            self.date_form = rng.choice(DATE_FORMS)
        elif event == "scale" and self.top == 5:
            self.top, self.changed_on = 10, self.now.date() + timedelta(days=1)
        elif event == "convert" and self.top == 5:
            self.top = 10
            for each in self.reviews:
                each["rating"], each["top"] = each["rating"] * 2, 10
        else:
            return False
        return event in ("ids", "rename", "edit", "convert", "scale")

    def export(self, reviews, path):
        rows = []
        for review in reviews:
            cells = review | {"item": self.hotels[review["hotel"]], "date": self.date_form(review["date"])}
            roles = [role for role in NAMES if role not in self.lost and (role, self.ids) != ("id", "none")]
            extras = {"title": "My stay", "user_id": f"u{review['number']}", "helpful": review["helpful"]}
            row = {self.names[role]: cells[role] for role in roles} | {"number": review["number"]}
            rows.append(row | {name: extras[name] for name in sorted(self.extras)})
            told = self.truth.setdefault(review["number"], {"item": None, "day": None, "stars": None})
            told["text"] = review["text"]
            if "item" in roles:
                told["item"] = cells["item"]
            if "date" in roles:
                told["day"] = review["date"].date()
            if "rating" in roles:
                told["stars"] = round(1 + 4 * (review["rating"] - 1) / (review["top"] - 1), 3)
        lines = as_json_lines(rows) if self.rng.random() < 0.3 else as_csv([rows[0], *map(dict.values, rows)])
        path.write_text(lines, encoding="utf-8", newline="")
        return path

    def answer(self, flag):
        scale = f"1-5,{self.changed_on}=1-10" if self.changed_on else f"1-{self.top}"
        if flag in NAMES:
            return {flag: self.names[flag]}
        return {"scale": {"scale": scale}, "date-order": {"date_order": "dmy"}}[flag]


def stored(corpus):
    found = (
        (
            int(review["metadata"]["number"]),
            {
                "item": review["item"],
                "day": review["posted_at"] and review["posted_at"].date(),
                "stars": review["stars"] and round(review["stars"], 3),
                "text": review["text"],
            },
        )
        for review in corpus.reviews()
    )
    return sorted(found, key=lambda pair: pair[0])


@pytest.mark.parametrize("seed", range(20))
def test_the_corpus_follows_its_source(corpus, tmp_path, seed):
    rng = random.Random(seed)
    source, files = Source(rng), []
    for day in range(DAYS):
        whole = day == 0 or source.change()
        source.append(rng.randint(2, 5))
        window = source.reviews if whole or rng.random() < 0.5 else source.reviews[-rng.randint(5, 10) :]
        files.append(source.export(window[:: rng.choice([1, -1])], tmp_path / f"export-{day}.txt"))
        flags = {}
        while True:
            before = corpus.reviews()
            try:
                corpus.load(files[-1], language="en", **flags)
                break
            except SentidbError as error:
                answer = source.answer(re.search(r"--([a-z-]+)", str(error))[1])
                assert corpus.reviews() == before and not answer.keys() & flags.keys(), error
                flags |= answer
        assert stored(corpus) == sorted(source.truth.items()), day
    before = corpus.reviews()
    corpus.load(rng.choice(files))
    corpus.load(tmp_path)
    assert corpus.reviews() == before
    assert corpus.warehouse.check(corpus.name)["ok"]
