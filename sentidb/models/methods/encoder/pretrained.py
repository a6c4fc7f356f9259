"""What a pretrained classifier says of texts, in the classes of a task."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from sentidb.encoders.fetching import Pin
from sentidb.encoders.journal import Reader, read_once
from sentidb.encoders.running import encoder
from sentidb.errors import SentidbError
from sentidb.models.algorithm import Job
from sentidb.models.arrays import Array
from sentidb.models.settings import CLASSES

# Sure is so many times the probability of a guess.
_SURE, _SUREST = 2.5, 0.99
_TINY = 1e-6


class Pretrained:
    def __init__(self, weights: Pin, task: str, job: Job) -> None:
        self._encoder, self._job = encoder(weights), job
        self._reader = Reader(weights.sha256, len(self._encoder.classes), self._encoder.logits)
        stars = self._encoder.stars()
        self._values = stars if task == "stars" else np.sign(stars - 3)
        if missing := set(CLASSES[task]) - set(self._values.tolist()):
            raise SentidbError(
                f"{weights.source} has the classes {', '.join(self._encoder.classes)}, "
                f"which lack {len(missing)} of those of --task {task}."
            )

    def probabilities(self, texts: Sequence[str]) -> Array:
        """Of the model's own classes."""
        logits = read_once(self._reader, texts, self._job.journal, self._job.progress)
        probabilities: Array = softmax(logits.astype(np.float64), axis=1)
        return probabilities

    def log_odds(self, probabilities: Array, classes: Array) -> Array:
        """A column for each class, up to a constant."""
        logs: Array = np.log(probabilities @ (self._values[:, None] == classes) + _TINY)
        return logs

    def understands(self, texts: Sequence[str], probabilities: Array) -> Array:
        """It has an answer to nonsense too, but then it knows none of the words and is sure of nothing."""
        sure = probabilities.max(axis=1) >= min(_SURE / len(self._values), _SUREST)
        return np.array(
            [
                any(map(str.isalpha, text)) and (is_sure or self._encoder.has_whole_word(text))
                for text, is_sure in zip(texts, sure.tolist(), strict=True)
            ],
            dtype=np.bool_,
        )
