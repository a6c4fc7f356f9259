"""What a tagger does, and which one a model gets."""

from pathlib import Path
from typing import Protocol

from sentidb.languages import Language
from sentidb.text.arrays import Mask, Numbers
from sentidb.text.chunks import Word
from sentidb.text.tagging.fast import FastTagger
from sentidb.text.tagging.weights import has_known_shape


class Tagger(Protocol):
    labels: list[str]

    def tag(self, words: list[Word], word: Numbers, spaced: Mask, opens: Mask) -> Numbers:
        """Per token, the index of its tag in `labels`.

        `word` indexes `words`, which may only grow until `forget`. `opens` marks each text's first token.
        """

    def forget(self) -> None:
        """Drops all that was remembered of `words`."""


def load_tagger(language: Language, model: Path) -> Tagger:
    if has_known_shape(model):
        return FastTagger(language, model)

    from sentidb.text.tagging.general import GeneralTagger

    return GeneralTagger(model)
