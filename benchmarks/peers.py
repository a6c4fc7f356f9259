"""The classifiers that a user would otherwise build with scikit-learn, trained and tested on the same files."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.svm import LinearSVC


def classes(records, task):
    """Stars, or the sign of each label."""
    signs = {"negative": -1, "neutral": 0, "positive": 1}
    if task == "stars":
        return np.array([round(record["rating"]) for record in records])
    return np.array([np.sign(each["rating"] - 3) if each.get("rating") else signs[each["label"]] for each in records])


def text_of(record):
    return f"{record['title']}\n{record['text']}" if record.get("title") else record["text"]


def accuracies(train, test, tasks):
    """For each task, each peer's accuracy. The binary task leaves out three stars."""
    vectorizer = CountVectorizer(ngram_range=(1, 2), min_df=2, token_pattern=r"\w+|[!?]")
    counts = vectorizer.fit_transform(map(text_of, train)), vectorizer.transform(map(text_of, test))
    found = {}
    for task in tasks:
        targets = [classes(records, task) for records in (train, test)]
        kept = [(target != 0) | (task != "binary") for target in targets]
        (learned, asked), (answers, truth) = (
            [part[rows] for part, rows in zip(parts, kept, strict=True)] for parts in (counts, targets)
        )
        weighting = TfidfTransformer(sublinear_tf=True).fit(learned)
        machine, asked_tfidf = LinearSVC().fit(weighting.transform(learned), answers), weighting.transform(asked)
        guesses = {"tf-idf with LinearSVC": machine.predict(asked_tfidf)}
        if task == "binary":
            margins = _nbsvm(learned, answers, asked), machine.decision_function(asked_tfidf)
            guesses["NBSVM"] = np.sign(margins[0])
            guesses["both together"] = np.sign(sum(margin / margin.std() for margin in margins))
        found[task] = {name: np.mean(guess == truth) for name, guess in guesses.items()}
    return found


def _nbsvm(learned, answers, asked):
    """Wang and Manning (2012), with a quarter of naive Bayes."""
    learned, asked = learned.sign(), asked.sign()
    positive, negative = (1 + np.ravel(learned[answers == side].sum(axis=0)) for side in (1, -1))
    ratios = np.log(positive / positive.sum() / (negative / negative.sum()))
    machine = LinearSVC(C=0.01).fit(learned.multiply(ratios).tocsr(), answers)
    (slopes,) = machine.coef_
    return asked @ (ratios * (0.75 * slopes + 0.25 * np.abs(slopes).mean())) + machine.intercept_[0]
