"""The supported languages and their models. This package imports neither spaCy nor NumPy."""

import hashlib
import os
from pathlib import Path

from sentidb import downloads
from sentidb.errors import SentidbError
from sentidb.text.languages.english import ENGLISH
from sentidb.text.languages.german import GERMAN
from sentidb.text.languages.language import Language

__all__ = ["LANGUAGES", "Language", "analyser_version", "language_named", "model_path"]

LANGUAGES: dict[str, Language] = {"en": ENGLISH, "de": GERMAN}

# Raise this with every change that can give a text other tokens, tags, lemmas, negation or pairs.
RULES_VERSION = 3
# These files are small, and training any part of a model changes one of them.
_FINGERPRINTED = (
    "meta.json",
    "config.cfg",
    "tokenizer",
    "tagger/model",
    "morphologizer/model",
    "lemmatizer/model",
)


def language_named(code: str) -> Language:
    if code not in LANGUAGES:
        raise SentidbError(f'"{code}" is not a supported language. Choose {" or ".join(LANGUAGES)} with --language.')
    return LANGUAGES[code]


def model_path(language: str) -> Path:
    """The folder of a language's spaCy model, which is fetched if need be."""
    return downloads.spacy_model(language, language_named(language).model)


def analyser_version() -> str:
    """Changes when the same text could be analysed differently."""
    parts = [str(RULES_VERSION)]
    for code, language in LANGUAGES.items():
        if os.environ.get(f"SENTIDB_MODEL_{code.upper()}"):
            fingerprint = _fingerprint(model_path(code))
            if fingerprint != language.model_fingerprint:
                parts.append(f"{code}.{fingerprint}")
    return "+".join(parts)


def _fingerprint(model: Path) -> str:
    files = (model / name for name in _FINGERPRINTED)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file())).hexdigest()[:12]
