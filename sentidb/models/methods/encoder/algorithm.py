"""Blends the log-odds of `ngram` and of a pretrained model, which reads only the texts in doubt."""

import numpy as np
from scipy.special import softmax

from sentidb.encoders import STARS_MODEL, STARS_MODEL_LANGUAGES
from sentidb.encoders.fetching import Pin, pin
from sentidb.languages import LANGUAGES
from sentidb.models.algorithm import Algorithm, Decisions, Fit, HeldOut, Weights, by_probability
from sentidb.models.arrays import Array, owners
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.methods.encoder.pretrained import Pretrained
from sentidb.models.methods.ngram.algorithm import Ngram
from sentidb.models.phrases import HIDDEN
from sentidb.models.settings import CLASSES

# A text is in doubt if the log-odds of its likeliest class against the next are below this.
_DOUBT = {"binary": 2.5, "three": 0.7, "stars": 0.4}
_LEAST_EXAMPLES = 50
_MOST_READ_TO_BLEND = 600
# The blend starts from these shares of `ngram` and of the encoder, and departs from them as far as the examples show.
_SHARES, _PULL = (0.6, 0.7), 5.0
_TINY = 1e-12


class Encoder(Algorithm):
    def warm_up(self) -> None:
        Ngram(self.settings, self.job).warm_up()

    def fit(self, examples: Examples) -> Fit:
        source = self.settings.options.get("encoder", STARS_MODEL)
        weights = {"encoder": np.array(pin(source)), "classes": np.array(CLASSES[self.settings.task])}
        pretrained = self._pretrained(weights)
        # Nothing says which languages another model knows.
        languages = self.likeliest_first(STARS_MODEL_LANGUAGES if source == STARS_MODEL else LANGUAGES)
        if len(examples) < _LEAST_EXAMPLES or len(np.unique(examples.target)) < 2:
            numbers = examples.order[:_MOST_READ_TO_BLEND]
            alone = self.decide(weights, examples.documents.take(numbers), False)
            return Fit(weights, languages, HeldOut(numbers, alone))

        learned = Ngram(self.settings, self.job).fit(examples)
        assert learned.held_out and examples.documents.texts is not None
        weights |= learned.weights | {"ngram_languages": np.array(learned.languages)}
        numbers, unseen = learned.held_out
        order = np.argsort(examples.fingerprints[numbers], kind="stable")
        in_doubt = self._in_doubt(unseen.probabilities[order])
        enough = np.cumsum(in_doubt) <= _MOST_READ_TO_BLEND
        numbers, probabilities, in_doubt = numbers[order[enough]], unseen.probabilities[order[enough]], in_doubt[enough]
        read = pretrained.probabilities(examples.documents.texts[numbers[in_doubt]].tolist())
        voices = np.log(probabilities[in_doubt] + _TINY), pretrained.log_odds(read, weights["classes"])
        weights["blend"] = _best_blend(*voices, examples.target[numbers[in_doubt], None] == weights["classes"])
        probabilities[in_doubt] = _blended(weights["blend"], *voices)
        checked = by_probability(self.settings.task, weights["classes"], probabilities, unseen.informed[order[enough]])
        return Fit(weights, languages, HeldOut(numbers, checked))

    def decide_all(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        """The encoder has threads of its own."""
        return self.decide(weights, documents, explain)

    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        assert documents.texts is not None
        classes = weights["classes"]
        first = self._by_ngram(weights, documents, explain)
        chosen = np.flatnonzero(~first.informed | self._in_doubt(first.probabilities))
        probabilities, informed = first.probabilities.copy(), first.informed.copy()
        if len(chosen):
            pretrained, texts = self._pretrained(weights), documents.texts[chosen].tolist()
            read = pretrained.probabilities(texts)
            theirs, both = pretrained.log_odds(read, classes), first.informed[chosen]
            probabilities[chosen] = softmax(theirs, axis=1)
            if both.any():
                ours = np.log(first.probabilities[chosen[both]] + _TINY)
                probabilities[chosen[both]] = _blended(weights["blend"], ours, theirs[both])
            informed[chosen] |= pretrained.understands(texts, read)
        decisions = by_probability(self.settings.task, classes, probabilities, informed)
        if not explain:
            return decisions
        overruled = informed & (~first.informed | (decisions.score * first.score < 0))
        return self._explained(
            weights, documents, decisions._replace(credit=first.credit, phrase=first.phrase), overruled
        )

    def without_each(self, examples: Examples) -> Decisions | None:
        return super().without_each(examples) if len(examples) < _LEAST_EXAMPLES else None

    def _by_ngram(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        if "blend" not in weights:
            classes, size = weights["classes"], len(documents.term) * explain
            even = np.full((len(documents), len(classes)), 1 / len(classes))
            nothing = by_probability(self.settings.task, classes, even, np.zeros(len(documents), dtype=np.bool_))
            return nothing._replace(credit=np.zeros(size), phrase=np.full(size, HIDDEN, dtype=np.int8))
        found = Ngram(self.settings, self.job).decide_all(weights, documents, explain)
        return found._replace(informed=found.informed & np.isin(documents.language, weights["ngram_languages"]))

    def _explained(self, weights: Weights, documents: Documents, decisions: Decisions, overruled: Array) -> Decisions:
        """Where the encoder decided, the words of `ngram` explain nothing. It reads each sentence by itself instead."""
        sentences = np.flatnonzero(overruled[owners(documents.bounds)])
        if not len(sentences):
            return decisions
        assert documents.sentence_texts is not None
        pretrained = self._pretrained(weights, "binary")
        read = pretrained.probabilities(documents.sentence_texts[sentences].tolist())
        negative, positive = pretrained.log_odds(read, np.array(CLASSES["binary"])).T
        kept = ~overruled[documents.owner]
        credit = decisions.credit * kept
        credit[documents.starts[sentences]] = positive - negative
        return decisions._replace(credit=credit, phrase=np.where(kept, decisions.phrase, HIDDEN))

    def _pretrained(self, weights: Weights, task: str | None = None) -> Pretrained:
        return Pretrained(Pin(*weights["encoder"].tolist()), task or self.settings.task, self.job)

    def _in_doubt(self, probabilities: Array) -> Array:
        second, best = np.sort(probabilities, axis=1)[:, -2:].T
        doubt: Array = best < second * np.exp(_DOUBT[self.settings.task])
        return doubt


def _blended(blend: Array, ours: Array, theirs: Array) -> Array:
    """`blend` is the two shares, and then a constant for each class."""
    probabilities: Array = softmax(blend[0] * ours + blend[1] * theirs + blend[2:], axis=1)
    return probabilities


def _best_blend(ours: Array, theirs: Array, is_right: Array) -> Array:
    from scipy.optimize import minimize

    start = np.append(_SHARES, np.zeros(ours.shape[1]))

    def loss(blend: Array) -> float:
        return float(_PULL * np.square(blend - start).sum() - np.log(_blended(blend, ours, theirs)[is_right]).sum())

    best: Array = minimize(loss, start).x
    return best


ALGORITHM = Encoder
