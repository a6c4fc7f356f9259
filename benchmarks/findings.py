"""Whether findings are true: complaints and costs planted in real hotel reviews, shuffled dates, and unseen hotels.

Every planted review is loaded once, beside its original. A trial is then a slice that takes one or the other.
"""

import json
import random
import statistics
import tomllib
from collections import defaultdict
from pathlib import Path

from benchmarks.harness import Figure

TRIALS = 100
MONTHS = [f"2008-{month:02}" for month in range(1, 13)]
REVIEWS_A_MONTH = 200  # so that 5% is 10, the hardest case
PLANTED_SHARE = 0.05
COMPLAINTS = tomllib.loads(Path(__file__).with_name("planted_complaints.toml").read_text(encoding="utf-8"))
# Real reviews make these complaints too, in 0.4 to 1.6% of them, so a planted one is a rise and not a novelty.
USUAL = ("sauna", "wifi", "key card")
PRICED = ("thermostat", "sauna", "wifi", "kiosk")
FEWEST_OF_A_HOTEL = 20


def run(bench):
    trials = Trials(bench)
    yield from planted_complaints(trials)
    yield shuffled_dates(trials)
    yield from planted_costs(trials)
    yield unseen_hotels(bench)


class Trials:
    corpus = "planted"

    def __init__(self, bench, count=TRIALS, seed=5):
        self.sql, self.count, self.random = bench.warehouse.sql, count, random.Random(seed)
        by_month = defaultdict(list)
        for record in bench.records("hotels"):
            by_month[(record.get("date") or "")[:7]].append(record)
        self.originals = [record for month in MONTHS for record in self.random.sample(by_month[month], REVIEWS_A_MONTH)]
        records = [record | {"id": f"original {number}"} for number, record in enumerate(self.originals)]
        self.outbreaks = []
        for trial in range(count):
            about, month = list(COMPLAINTS)[trial % len(COMPLAINTS)], self.random.randrange(3, len(MONTHS))
            in_month = range(month * REVIEWS_A_MONTH, (month + 1) * REVIEWS_A_MONTH)
            numbers = self.random.sample(in_month, round(PLANTED_SHARE * REVIEWS_A_MONTH))
            self.outbreaks.append((about, MONTHS[month], numbers))
            records += [self._planted(number, about, f"trial {trial}") for number in numbers]
        records += [self._planted(n, PRICED[n % len(PRICED)], "priced") for n in range(len(self.originals))]
        bench.warehouse.ingest(records, self.corpus, id="id", language="en", index=False)
        rows = self.sql("select external_id, review_id from reviews where corpus = %s", [self.corpus])
        self.ids = {row["external_id"]: row["review_id"] for row in rows}

    def _planted(self, number, about, name):
        record = self.originals[number]
        return record | {"id": f"{name} {number}", "text": f"{record['text']} {self.random.choice(COMPLAINTS[about])}"}

    def ask(self, function, name="", numbers=()):
        """Its rows for the original reviews, with the planted ones of that name in place of these."""
        ids = [self.ids[f"{name if n in numbers else 'original'} {n}"] for n in range(len(self.originals))]
        return self.sql(f"select * from {function}(%s, %s)", [self.corpus, json.dumps({"review_ids": ids})])

    def overwrite(self, column, kind, name, values):
        self.sql(
            f"update sentidb_store.reviews set {column} = given.value"
            f" from unnest(%s::bigint[], %s::{kind}[]) as given (id, value) where review_id = given.id",
            [[self.ids[f"{name} {number}"] for number in values], list(values.values())],
        )


def planted_complaints(trials):
    found = defaultdict(list)
    for trial, (about, month, numbers) in enumerate(trials.outbreaks):
        planted = {trials.ids[f"trial {trial} {number}"] for number in numbers}
        found[about].append(
            any(
                row["place"] == f"{month}-01" and 2 * len(planted.intersection(row["review_ids"])) >= row["reviews"]
                for row in trials.ask("emerging", f"trial {trial}", set(numbers))[:3]
            )
        )
    share = statistics.mean(hit for hits in found.values() for hit in hits)
    what = "A new complaint in 10 of a month's 200 reviews is among the first three findings"
    yield Figure(what, f"{share:.0%} of {trials.count} trials", target="90%", met=share >= 0.9)
    for name, is_usual in (("Where real reviews hardly make it", False), ("Where they already do", True)):
        hits = [hit for about in found if (about in USUAL) == is_usual for hit in found[about]]
        yield Figure(name, f"{sum(hits)} of {len(hits)}")


def shuffled_dates(trials):
    dates = [record["date"] for record in trials.originals]
    alarms = 0
    try:
        for _ in range(trials.count):
            shuffled = trials.random.sample(dates, len(dates))
            trials.overwrite("posted_at", "timestamptz", "original", dict(enumerate(shuffled)))
            alarms += bool(trials.ask("emerging"))
    finally:
        trials.overwrite("posted_at", "timestamptz", "original", dict(enumerate(dates)))
    share = alarms / trials.count
    what = "With shuffled dates, anything is reported"
    return Figure(what, f"{share:.0%} of {trials.count} runs", target="at most 10%", met=share <= 0.1)


def planted_costs(trials):
    """A complaint goes into 5% of the reviews, which all lose the same stars. A miss of its aspect is a miss."""
    within, ratios, widths, seen = 0, [], [], []
    for trial in range(trials.count):
        kind, cost = trial % len(PRICED), trials.random.uniform(0.25, 1)
        carriers = range(kind, len(trials.originals), len(PRICED))
        numbers = trials.random.sample(carriers, round(PLANTED_SHARE * len(trials.originals)))
        trials.overwrite("stars", "float8", "priced", {n: trials.originals[n]["rating"] - cost for n in numbers})
        for row in trials.ask("drivers", "priced", set(numbers)):
            if row["aspect"] == PRICED[kind] and row["complaints"]:
                within += row["cost_low"] <= cost <= row["cost_high"]
                ratios.append(row["cost"] / cost)
                widths.append(row["cost_high"] - row["cost"])
                seen.append(row["complaints"] / len(numbers))
    share = within / trials.count
    what = "A planted cost of 0.25 to 1 star lies within the interval of `cost`"
    yield Figure(what, f"{share:.0%} of {trials.count} trials", target="90%", met=share >= 0.9)
    yield Figure(
        "Estimated over planted cost", f"{statistics.mean(ratios):.2f}", f"interval: ±{statistics.mean(widths):.2f}"
    )
    yield Figure("Planted complaints that count for their aspect", f"{statistics.mean(seen):.0%}")


def unseen_hotels(bench, train="hotels-train", test="hotels-test"):
    """Each hotel's mean stars, from its shares of complaints and praise at the prices learned on other hotels."""
    sql = bench.warehouse.sql
    prices = {}
    for row in sql("select * from drivers(%s)", [bench.corpus(train)]):
        prices[row["aspect"], False] = -(row["cost"] or 0)
        prices[row["aspect"], True] = row["stars_earned"] / (row["praise_share"] or 1)
    hotels = sql(
        "select item, count(*) as reviews, avg(stars) as stars from reviews where corpus = %s"
        " group by item having count(*) >= %s",
        [bench.corpus(test), FEWEST_OF_A_HOTEL],
    )
    said = sql(
        "select item, aspect, polarity > 0 as praised, count(distinct review_id) as reviews"
        " from opinions join reviews using (corpus, review_id)"
        " where corpus = %s and aspect is not null group by 1, 2, 3",
        [test],
    )
    priced, net, opinions = defaultdict(float), defaultdict(int), defaultdict(int)
    for row in said:
        priced[row["item"]] += prices.get((row["aspect"], row["praised"]), 0) * row["reviews"]
        net[row["item"]] += row["reviews"] if row["praised"] else -row["reviews"]
        opinions[row["item"]] += row["reviews"]
    stars = [hotel["stars"] for hotel in hotels]
    ours = statistics.correlation(stars, [priced[hotel["item"]] / hotel["reviews"] for hotel in hotels])
    peer = statistics.correlation(stars, [net[hotel["item"]] / opinions[hotel["item"]] for hotel in hotels])
    what = f"Correlation with the mean stars of {len(hotels)} unseen hotels"
    return Figure(what, f"drivers: {ours:.3f}", f"net sentiment of all aspects: {peer:.3f}")
