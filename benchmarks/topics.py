"""Suggested topics against the categories of labelled opinions, beside k-means on tf-idf contexts."""

import re
import statistics
from collections import Counter, defaultdict
from dataclasses import replace

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score

from benchmarks.agreement import target_words
from benchmarks.harness import Figure
from benchmarks.judging import PART, read
from sentidb.store.corpora import find_corpus
from sentidb.topics.grouping import groups_of
from sentidb.topics.listed import listed_in
from sentidb.topics.usage import read_usage

SUBJECTS = ("hotel", "laptop", "phone", "restaurant")


def run(bench):
    for language in ("en", "de"):
        scores = [measure(bench, language, subject) for subject in SUBJECTS]
        ours, unlisted, peer = (statistics.mean(column) for column in zip(*scores, strict=True))
        yield Figure(
            f"Suggested topics, {language}: adjusted Rand index",
            f"{ours:.2f}",
            f"k-means: {peer:.2f}",
            f"without the bundled names: {unlisted:.2f}",
            "above k-means",
            ours > peer,
        )


def measure(bench, language, subject):
    warehouse, corpus = bench.warehouse, f"topics-{language}-{subject}-{PART}"
    labelled = read(bench.data / "opinions" / f"{language}-{subject}-{PART}.jsonl.gz")
    records = [{"id": f"s{number}", "text": row["text"]} for number, row in enumerate(labelled)]
    warehouse.ingest(records, corpus=corpus, language=language, id="id", index=False)
    truth = categories(warehouse, corpus, labelled)
    with warehouse.database.connection() as connection:
        usage = read_usage(connection, find_corpus(connection, corpus).corpus_id, language)
    places = [place for place, aspect in enumerate(usage.aspects) if aspect in truth]
    aspects = [usage.aspects[place] for place in places]

    def agreement(topics):
        topic_of = {member: name for name, members in topics for member in members}
        return adjusted_rand_score([truth[a] for a in aspects], [topic_of.get(a, f"only {a}") for a in aspects])

    suggested = [(row["topic"], row["members"]) for row in warehouse.suggest_topics(corpus, count=None)]
    unlisted = groups_of(usage, replace(listed_in(language), aspects={}, expressions={}))
    contexts = TfidfTransformer(sublinear_tf=True).fit_transform(usage.around[places]).toarray()
    # The peer is told how many categories there are, and may take twice or four times as many where that is better.
    sizes = [min(len(places), times * len({truth[aspect] for aspect in aspects})) for times in (1, 2, 4)]
    clusterings = [KMeans(size, n_init=10, random_state=0).fit_predict(contexts) for size in sizes]
    return (
        agreement(suggested),
        agreement((str(number), group.members) for number, group in enumerate(unlisted)),
        max(adjusted_rand_score([truth[aspect] for aspect in aspects], found) for found in clusterings),
    )


def categories(warehouse, corpus, labelled):
    """For each aspect that matches a labelled target at least twice, what those labels are mostly about."""
    votes = defaultdict(Counter)
    query = """
        select distinct external_id, aspect, target from opinions join reviews using (corpus, review_id)
        where corpus = %s and aspect is not null order by 1, 2, 3
    """
    for row in warehouse.sql(query, [corpus]):
        labels = labelled[int(row["external_id"][1:])]["opinions"]
        matching = [label for label in labels if target_words(label["target"]) & target_words(row["target"])]
        # "rooms cleanliness" and "BATTERY#QUALITY" name a thing, and then a side of it.
        things = {re.split("#" if "#" in label["category"] else " ", label["category"])[0] for label in matching}
        votes[row["aspect"]].update(sorted(things))
    return {aspect: counts.most_common(1)[0][0] for aspect, counts in votes.items() if counts.total() >= 2}
