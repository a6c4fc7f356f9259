"""The spaCy component "sentidb". spaCy imports this module whenever it makes a pipeline, so it is light."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from sentidb.models.methods import WITHOUT_A_MODEL

_FILE = "model.npz"
_SENTIMENT = ("label", "stars", "score", "probability", "probabilities", "note", "evidence")


class Component:
    """Sets `doc._.sentiment`, `doc._.opinions` and `doc.spans["opinions"]`. It reads the text, and no annotation."""

    def __init__(self, language: str, model: str | None) -> None:
        from sentidb.models import exported
        from sentidb.models.algorithm import Job
        from sentidb.models.classifier import untrained
        from sentidb.models.settings import Settings

        self._language, self._path = language, model
        self._model = (
            None if model else exported.Exported(WITHOUT_A_MODEL, untrained(Job(), Settings(WITHOUT_A_MODEL)), {})
        )
        for name in ("sentiment", "opinions"):
            if not Doc.has_extension(name):
                Doc.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        from sentidb.api.given_texts import plain_texts
        from sentidb.models.algorithm import Job
        from sentidb.models.classifying import TextJudge, Wanted

        model = self._opened()
        judge = TextJudge(model.name, model.classifier, Job(), model.find_words, Wanted(10, opinions=True))
        # A multilingual pipeline says nothing of a text's language.
        language = None if self._language == "xx" else self._language
        for batch in minibatch(docs, batch_size):
            texts = plain_texts([doc.text for doc in batch], language, model.classifier.languages[0])
            for doc, row in zip(batch, judge.results(texts), strict=True):
                doc._.sentiment = {name: row[name] for name in _SENTIMENT}
                doc._.opinions = row["opinions"]
                doc.spans["opinions"] = [
                    doc.char_span(
                        opinion["start"],
                        opinion["end"],
                        "positive" if opinion["polarity"] > 0 else "negative",
                        alignment_mode="expand",
                    )
                    for opinion in row["opinions"]
                ]
                yield doc

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        from sentidb.models import exported

        path.mkdir(parents=True, exist_ok=True)
        exported.write(self._opened(), path / _FILE)

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> Self:
        self._model, self._path = None, str(path / _FILE)
        self._opened()
        return self

    def _opened(self) -> Any:
        """Not before it is needed: a saved pipeline has a copy of the model, and the original may be gone."""
        from sentidb.models import exported

        if self._model is None:
            assert self._path
            self._model = exported.read(self._path)
        return self._model


@Language.factory("sentidb", default_config={"model": None})
def make_component(nlp: Language, name: str, model: str | None) -> Component:
    """`model` is a file of `sentidb export-model`. Without one, the method `opinions` judges."""
    return Component(nlp.lang or "xx", model)
