"""What a tagger does, and which one a model gets."""

from pathlib import Path
from typing import Protocol

from sentidb.languages import Language
from sentidb.text.arrays import Mask, Numbers
from sentidb.text.chunks import Word
from sentidb.text.tagging.fast import FastTagger
from sentidb.text.tagging.general import GeneralTagger
from sentidb.text.tagging.weights import has_known_shape


class Tagger(Protocol):
    labels: list[str]

    def tag(self, words: list[Word], word: Numbers, spaced: Mask, opens: Mask) -> tuple[Numbers, Numbers]:
        """Per token, the index of its tag in `labels` and a hint for `lemma`.

        `word` indexes `words`, which may only grow until `forget`. `opens` marks each text's first token.
        """

    def lemma(self, form: str, pos: str, hint: int) -> str: ...

    def forget(self) -> None:
        """Drops all that was remembered of `words`."""


def load_tagger(language: Language, model: Path) -> Tagger:
    return FastTagger(language, model) if has_known_shape(model) else GeneralTagger(model)
