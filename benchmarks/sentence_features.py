"""The ablation of Gezici et al. (Table 5), their pruning and weighting, and the approximate kernel.

To keep this to minutes, it trains on a fifth of hotels/train, tests on half of hotels/test, and computes each
set of features once.
"""

from dataclasses import replace

import numpy as np

from benchmarks.harness import Figure
from sentidb.models.algorithm import Job
from sentidb.models.inputs.examples import labelled_examples
from sentidb.models.methods.sentence_features import SENTENCE_KINDS
from sentidb.models.methods.sentence_features import algorithm as gezici
from sentidb.models.methods.sentence_features.features import review_features
from sentidb.models.settings import Settings
from sentidb.store.corpora import find_corpus

# A group's first and last feature, and the paper's accuracy with all groups up to it and with only it and F1-F3.
GROUPS = (
    ("basic", 1, 3, 59.62, None),
    ("delta tf-idf", 4, 5, 59.97, None),
    ("seed words", 6, 8, 59.97, 59.62),
    ("punctuation", 9, 12, 60.47, 60.11),
    ("first and last polarity and purity", 13, 16, 60.60, 59.97),
    ("first and last delta tf-idf", 17, 20, 60.74, 60.28),
    ("sentence count", 21, 21, 60.70, 60.05),
    ("subjective sentences", 22, 22, 63.76, 61.27),
    ("pure sentences", 23, 23, 63.21, 60.19),
    ("non-irrealis sentences", 24, 24, 63.76, 62.47),
)
SETTINGS = Settings("sentence-features", "three", {"base": "sentiwordnet"})


def run(bench):
    with bench.warehouse.database.connection() as connection:
        train, test = (
            labelled_examples(connection, find_corpus(connection, bench.corpus(name)), SETTINGS)
            for name in ("hotels-train", "hotels-test")
        )
        train, test = train.take(train.folds(5) == 0), test.take(test.folds(2) == 0)
        lexicon = gezici.SentenceFeatures(SETTINGS, Job(connection, find_corpus(connection, train.name))).lexicon(train)

        def features(**options):
            settings = replace(SETTINGS, options=options)
            return [review_features(connection, settings, lexicon, part.documents) for part in (train, test)]

        def guesses(task, matrices, exact=None):
            learned, asked = ((part.target != 0) | (task == "three") for part in (train, test))
            settings = replace(SETTINGS, task=task)
            weights = gezici.fit_on_features(settings, matrices[0][learned], train.take(learned), exact)
            return gezici.classes_of(weights, matrices[1][asked]), test.target[asked]

        def figure(what, matrices, columns, paper=None):
            chosen = [matrix[:, columns] for matrix in matrices]
            two, three = (np.equal(*guesses(task, chosen)).mean() for task in ("binary", "three"))
            return Figure(what, f"binary {two:.1%}, three {three:.1%}", f"the paper: {paper}%" if paper else "")

        plain = features()
        for name, _, last, paper, _ in GROUPS:
            yield figure(f"Ablation: F1 to F{last}, adding {name}", plain, slice(last), paper)
        for name, first, last, _, paper in GROUPS[2:]:
            yield figure(f"Ablation: basic and {name}", plain, [0, 1, 2, *range(first - 1, last)], paper)
        for option in ("prune", "weight"):
            for kind in SENTENCE_KINDS:
                yield figure(f"F1 to F3 with `--{option} {kind}`", features(**{option: kind}), slice(3))
        for task in ("binary", "three"):
            (rough, truth), (exact, _) = (guesses(task, plain, exact) for exact in (False, True))
            yield Figure(
                f"Approximate kernel, {task}",
                f"{np.mean(rough == truth):.1%}",
                f"exact kernel: {np.mean(exact == truth):.1%}",
                f"{np.mean(rough == exact):.1%} of labels equal",
            )
