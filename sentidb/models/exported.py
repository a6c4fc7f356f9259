"""A model as one file: NumPy's zip of plain arrays, one of which holds JSON."""

import os
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from sentidb.errors import SentidbError
from sentidb.folders import written_whole
from sentidb.models.algorithm import Job
from sentidb.models.classifier import Classifier, algorithm
from sentidb.models.settings import checked_settings
from sentidb.store.vocabulary import Word
from sentidb.version import __version__

FORMAT = 1
_ABOUT = "sentidb model"


class Exported(NamedTuple):
    name: str
    classifier: Classifier
    words: dict[Word, int]  # those of the database's vocabulary that the weights speak of

    def find_words(self, words: Sequence[Word]) -> list[int | None]:
        return list(map(self.words.get, words))


def detached(job: Job, name: str, classifier: Classifier) -> Exported:
    method = algorithm(classifier.settings, job)
    rows = method.connection.execute(
        "select language, lemma, pos, word_id from sentidb_store.words where word_id = any(%b::integer[])",
        [list(method.word_ids(classifier.weights))],
        prepare=False,
    )
    return Exported(name, classifier, {row[:3]: row[3] for row in rows})


def write(model: Exported, path: Path) -> None:
    classifier, settings = model.classifier, model.classifier.settings
    about = {
        "format": FORMAT,
        "sentidb": __version__,
        "name": model.name,
        "settings": [settings.method, settings.task, settings.options],
        "languages": classifier.languages,
        "words": sorted((*word, word_id) for word, word_id in model.words.items()),
    }
    arrays = classifier.weights | {_ABOUT: np.frombuffer(orjson.dumps(about), dtype=np.uint8)}
    try:
        with written_whole(path) as partial, partial.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)
    except OSError as error:
        raise SentidbError(f"Could not write {path}: {error.strerror}.") from error


def read(path: str | os.PathLike[str]) -> Exported:
    try:
        with Path(path).open("rb") as file:
            weights = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        about = orjson.loads(weights.pop(_ABOUT).tobytes())
    except OSError as error:
        raise SentidbError(f"Could not read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, zipfile.BadZipFile) as error:
        raise SentidbError(f"{path} is not a whole file of `sentidb export-model`.") from error
    if about["format"] > FORMAT:
        raise SentidbError(f"{path} was written by sentidb {about['sentidb']}. Install that version or a later one.")
    classifier = Classifier(checked_settings(*about["settings"]), about["languages"], weights)
    return Exported(about["name"], classifier, {tuple(word): word_id for *word, word_id in about["words"]})
